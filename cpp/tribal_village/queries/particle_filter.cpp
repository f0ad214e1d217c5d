#include "tribal_village/queries/particle_filter.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace cogas::tribal_village {
namespace {

constexpr float kNegligible = 1e-5F;  // Of the heaviest particle.
constexpr int kMaxParticles = 1000;
constexpr int kMaxScatter = kPlaneMargin;

bool moves_nothing(Action action) { return verb_of(action) != Verb::kMove; }

}  // namespace

ParticleFilter::ParticleFilter(const Scenario& plan, int slot, int known, int tick, const Chart& chart, Priors priors)
    : chart_(chart), slot_(plan.checked_slot(slot)), priors_(priors) {
  for (const float chance : {priors.late, priors.blocked, priors.jostled, priors.still_blocked, priors.charted,
                             priors.loose, priors.plot_taken, priors.still_busy, priors.busy_again, priors.on_plan}) {
    checked_chance(chance);
  }
  within("particles", priors.particles, 1, kMaxParticles);
  within("test_ticks", priors.test_ticks, 1, kMaxTicks);
  if (!std::isfinite(priors.loyalty) || priors.loyalty < 1) {
    throw std::invalid_argument("loyalty must be at least 1");
  }
  for (int team = 0; team < plan.world().teams(); ++team) {
    for_each_in_square(plan.world().house_building(team, Kind::kLoom).cell, priors.village_radius,
                       [&](Cell cell) { villages_.assign(cell, true); });
  }
  retrace(plan, within("known", known, 0, tick), within("tick", tick, 0, plan.world().tick()));
}

void ParticleFilter::retrace(const Scenario& plan, int known, int tick) {
  const auto past = std::make_shared<Scenario>(plan.restarted());
  while (past->world().tick() < known) {
    past->repeat(plan);
  }
  const Villager& villager = past->villager(slot_);
  particles_ = {{.cell = villager.cell, .lead = true}};
  reckoned_ = villager.cell;
  for (tick_ = known; tick_ < tick;) {
    const Action sent = plan.played(tick_, slot_);
    const Cell from = villager.cell;
    chart_.look(past);
    chart_.board().clear(from);
    past->repeat(plan);
    if (verb_of(sent) == Verb::kMove && !villager.failed) {  // Whoever stood there moved first.
      chart_.board().clear(villager.cell);
    }
    const bool planted = verb_of(sent) == Verb::kPlant && !villager.failed;
    update(verb_of(sent) == Verb::kPlant && !planted ? 0 : sent, planted ? Outcome::kPlanted : Outcome::kNothing, 1);
  }
  chart_.look(past);
  chart_.risk().advance_to(tick);
  float all = 0;
  for (const Particle& particle : particles_) {
    all += particle.prior;
    keep(particle, 1 - priors_.on_plan);
  }
  keep({.cell = villager.cell, .prior = all}, priors_.on_plan);
  resample();
}

template <class Test>
float ParticleFilter::chance_that(Test test) const {
  float part = 0;
  float all = 0;
  for (const Particle& each : particles_) {
    part += test(each) ? each.weight() : 0;
    all += each.weight();
  }
  return part / all;
}

std::vector<Hypothesis> ParticleFilter::hypotheses() const {
  std::vector<Hypothesis> hypotheses;
  float all = 0;
  for (const Particle& each : particles_) {
    all += hypotheses.emplace_back(Hypothesis{each.cell, each.weight()}).chance;
  }
  for (Hypothesis& each : hypotheses) {
    each.chance /= all;
  }
  return hypotheses;
}

float ParticleFilter::chance_blocked(Cell from, Direction direction) const {
  const Cell to = from + direction;
  if (chart_.board().occupant(to).is_lantern()) {
    return chart_.crowded(to, direction) ? priors_.charted : priors_.loose;
  }
  return chart_.impassable(to) ? 1 : static_cast<float>(chart_.doubt(to)) / Chart::kCertain;
}

float ParticleFilter::chance_at(Cell cell) const {
  return chance_that([cell](const Particle& each) { return each.cell == cell; });
}

float ParticleFilter::chance_facing(Terrain terrain, Direction direction) const {
  return chance_that([&](const Particle& each) { return chart_.board().terrain(each.cell + direction) == terrain; });
}

void ParticleFilter::update(Action sent, Outcome outcome, float busy) {
  chart_.risk().advance_to(++tick_);
  const Direction direction = kDirections[sent % 8];
  const Cell from = cell();
  const bool informs = outcome != Outcome::kNothing || busy < 1 || verb_of(sent) == Verb::kPlant;
  if (informs || !moves_nothing(sent) || !moves_nothing(last_sent_)) {
    const float late = last_sent_ == sent ? 0 : priors_.late;
    for (const Particle& particle : particles_) {
      branch(particle, 1 - late, sent, outcome, busy);
      if (particle.prior * late > kNegligible) {
        branch(particle, late, last_sent_, outcome, busy);
      }
    }
    if (branches_.empty() && (outcome == Outcome::kWove || outcome == Outcome::kUsed)) {
      place_at_building(verb_of(sent) == Verb::kUse ? sent : last_sent_, outcome);
    }
    reckoned_ = !moves_nothing(sent) && chance_blocked(from, direction) < 0.5F ? from + direction : from;
    resample();
  }
  last_sent_ = sent;
  mark_chart(sent, outcome);
}

// The nearer cells get more of the chance.
void ParticleFilter::scatter(float chance, int radius, float off_colour) {
  within("radius", radius, 1, kMaxScatter);
  const auto share = [&](Offset offset) {
    return static_cast<float>(radius + 1 - chebyshev(offset)) * (manhattan(offset) % 2 == 0 ? 1 : off_colour);
  };
  float shares = 0;
  const Cell middle(kWidth / 2, kHeight / 2);
  for_each_in_square(middle, radius, [&](Cell cell) { shares += share(cell - middle); });
  for (const Particle& particle : particles_) {
    keep(particle, 1 - chance);
    for_each_in_square(particle.cell, radius, [&](Cell cell) {
      keep({.cell = cell, .prior = particle.prior},
           chart_.impassable(cell) ? 0 : chance * share(cell - particle.cell) / shares);
    });
  }
  resample();
}

// The dead come back on the first free cell of their house, where whoever died before may still be standing.
void ParticleFilter::respawn() {
  const Cell home = chart_.scenario().world().house_building(team_of(slot_), Kind::kAssembler).cell;
  float chance = 1;
  for_each_in_square(home, kHouseRadius, [&](Cell cell) {
    if (!chart_.impassable(cell)) {
      const float taken = chart_.board().occupant(cell).is_lantern() ? priors_.charted : priors_.still_blocked / 3;
      keep({.cell = cell}, chance * (1 - taken));
      chance *= taken;
    }
  });
  aim_.reset();
  resample();
  chart_.risk().anchor();
}

void ParticleFilter::begin_search(Cell building) {
  end_search(1);
  aim_ = building;
  choose_lead();
}

float ParticleFilter::untried() const {
  float left = 0;
  float all = 0;
  for (const Particle& each : particles_) {
    left += each.weight();
    all += each.prior;
  }
  return left / all;
}

void ParticleFilter::undo_failures(int ticks) {
  for (Particle& particle : particles_) {
    if (tick_ - particle.failed_at <= ticks) {
      particle.failure = std::max(particle.failure, particle.settled);
      particle.failed_at = -kLoomCooldown;
    }
    particle.lead = false;
  }
  choose_lead();
}

void ParticleFilter::end_search(float unusable) {
  for (Particle particle : particles_) {
    const float failure = std::exchange(particle.failure, 1);
    particle.failed_at = -kLoomCooldown;
    particle.lead = false;
    keep(particle, unusable + (1 - unusable) * failure);
  }
  aim_.reset();
  resample();
}

// Keeps the ways in which the action could have had this outcome.
void ParticleFilter::branch(const Particle& particle, float chance, Action action, Outcome outcome, float busy) {
  const Verb verb = verb_of(action);
  const Direction direction = kDirections[action % 8];
  const bool nothing = outcome == Outcome::kNothing || outcome == Outcome::kUnknown;
  if (verb == Verb::kMove && nothing) {
    move(particle, chance, direction);
  } else if (verb == Verb::kUse && outcome != Outcome::kPlanted) {
    use(particle, chance, particle.cell + direction, outcome, outcome == Outcome::kUnknown ? 1 : busy);
  } else if (verb == Verb::kPlant && (outcome == Outcome::kPlanted || outcome == Outcome::kNothing)) {
    const Cell plot = particle.cell + direction;
    const float taken = chart_.board().free(plot) ? obstacle(particle, direction).chance() : 1;
    keep(particle,
         chance * (outcome == Outcome::kPlanted ? 1 - taken * priors_.charted : std::max(taken, priors_.plot_taken)));
  } else if (nothing) {
    keep(particle, chance);
  }
}

void ParticleFilter::move(Particle particle, float chance, Direction direction) {
  const Cell to = particle.cell + direction;
  const Obstacle ahead = obstacle(particle, direction);
  const float taken = ahead.chance();
  const bool again = particle.blocker == to;
  Particle mover = particle;
  mover.cell = to;
  mover.stopped = false;
  mover.blocker = again ? Cell() : particle.blocker;
  keep(mover, chance * (1 - taken));
  if (taken > 0 && !chart_.impassable(to)) {
    const float tumor = ahead.tumor / (ahead.tumor + ahead.other);
    const bool lasting = again || ahead.other > priors_.still_blocked / 2;
    particle.obstacle = {tumor * priors_.charted, (1 - tumor) * (lasting ? priors_.charted : priors_.still_blocked)};
    particle.blocker = to;
    particle.stopped = true;
  }
  keep(particle, chance * taken);
}

void ParticleFilter::use(Particle particle, float chance, Cell target, Outcome outcome, float busy) {
  if (outcome == Outcome::kWove || outcome == Outcome::kUsed) {
    const Kind building = building_at(target);
    const bool pays = building == Kind::kMine || building == Kind::kConverter || building == Kind::kAssembler;
    chance *= (outcome == Outcome::kWove ? building == Kind::kLoom : pays) ? 1 : 0;
    particle.failure = 1;
  } else if (target == aim_ && busy < 1) {
    const bool same_run = tick_ < particle.failed_at + kLoomCooldown;
    if (!same_run) {
      particle.settled = particle.failure;
      particle.failed_at = tick_;
    }
    const float factor = same_run ? priors_.still_busy : particle.failure < priors_.busy_again ? priors_.busy_again : 0;
    particle.failure = std::max(kNegligible, particle.failure * std::max(busy, factor));
  }
  keep(particle, chance);
}

// Every particle has made the lead's blows, so a cell beside it is as likely to hold an unseen tumor as the lead's.
ParticleFilter::Obstacle ParticleFilter::obstacle(const Particle& particle, Direction direction) const {
  const Cell to = particle.cell + direction;
  if (chart_.impassable(to)) {
    return {.other = 1};
  }
  const Occupant occupant = chart_.board().occupant(to);
  const float charted = occupant.is_villager() ? priors_.still_blocked : chance_blocked(particle.cell, direction);
  const float other = std::max(villages_[to] ? priors_.jostled : priors_.blocked, charted);
  if (particle.blocker == to) {
    return {particle.obstacle.tumor, std::max(other, particle.obstacle.other)};
  }
  const TumorRisk& risk = chart_.risk();
  const float unseen = chart_.impassable(cell() + direction) ? risk.density(to) : risk.chance(cell() + direction);
  const bool foreseen =
      (occupant.is_tumor() || occupant.is_spawner()) && last_sent_ != action(Verb::kAttack, direction);
  return {foreseen ? std::max(unseen, priors_.charted * (1 - risk.suspicion)) : unseen, other};
}

Kind ParticleFilter::building_at(Cell cell) const {
  return chart_.board().occupant(cell).is_building() ? chart_.scenario().world().kind_at(cell) : Kind::kNothing;
}

// Branches that agree on the present become one, with the past of the heavier.
void ParticleFilter::keep(const Particle& particle, float chance) {
  const float prior = particle.prior * chance;
  if (prior <= kNegligible * kNegligible) {
    return;
  }
  int16_t& index = branch_on_[particle.cell][particle.stopped ? 1 : 0];
  if (index == kNone) {
    index = static_cast<int16_t>(branches_.size());
    branches_.emplace_back(particle).prior = prior;
    return;
  }
  Particle& twin = branches_[index];
  const float both = prior + twin.prior;
  const float failure = (prior * particle.failure + twin.weight()) / both;
  const bool lead = twin.lead || (particle.lead && prior * particle.failure > twin.weight());
  if (prior > twin.prior) {
    twin = particle;
  }
  twin.prior = both;
  twin.failure = failure;
  twin.lead = lead;
}

// For a success that no particle foresaw: it was at the nearest building of a kind that gives that reward.
void ParticleFilter::place_at_building(Action sent, Outcome outcome) {
  const auto distance = [&](const Building& building) {
    const Kind kind = building.kind;
    const bool fits = outcome == Outcome::kWove ? kind == Kind::kLoom : kind == Kind::kMine || kind == Kind::kConverter;
    return fits ? chebyshev(building.cell - cell()) : kWidth;
  };
  const Cell stand = std::ranges::min(chart_.scenario().world().buildings(), {}, distance).cell + -kOffsets[sent % 8];
  keep({.cell = stand}, chart_.impassable(stand) ? 0 : 1);
}

// Makes the heavier branches the particles. With no branch the reward is a mystery, and they stay as they were.
void ParticleFilter::resample() {
  if (!branches_.empty()) {
    weights_.resize(branches_.size());
    std::ranges::transform(branches_, weights_.begin(), &Particle::prior);
    const float best = std::ranges::max(weights_);
    float least = best * kNegligible;
    if (std::ssize(weights_) > priors_.particles) {
      std::ranges::nth_element(weights_, weights_.begin() + priors_.particles - 1, std::ranges::greater{});
      least = std::max(least, weights_[priors_.particles - 1]);
    }
    particles_.clear();
    for (const Particle& branch : branches_) {
      branch_on_[branch.cell] = {kNone, kNone};
      if (branch.prior >= least && std::ssize(particles_) < 2 * priors_.particles) {  // Equal weights may be many.
        particles_.emplace_back(branch).prior /= best;
      }
    }
    branches_.clear();
  }
  choose_lead();
}

void ParticleFilter::choose_lead() {
  Particle* lead = particles_.data();
  float best = -1;
  for (Particle& each : particles_) {
    const int ticks = priors_.test_ticks + (aim_ ? chebyshev(each.cell - *aim_) - 1 : 0);
    const float promise = each.weight() * (each.lead ? priors_.loyalty : 1) / static_cast<float>(std::max(1, ticks));
    if (promise > best) {
      best = promise;
      lead = &each;
    }
    each.lead = false;
  }
  lead->lead = true;
  std::swap(*lead, particles_.front());
  chart_.risk().shift(cell() - std::exchange(reckoned_, cell()));
}

void ParticleFilter::strike(Direction direction) {
  for (Particle& particle : particles_) {
    particle.obstacle.tumor = particle.blocker == particle.cell + direction ? 0 : particle.obstacle.tumor;
  }
  const Cell target = cell() + direction;
  if (const Occupant occupant = chart_.board().occupant(target); occupant.is_tumor() || occupant.is_spawner()) {
    chart_.board().clear(target);
  }
  if (chart_.board().free(target)) {
    chart_.risk().clear(target);
  }
}

void ParticleFilter::mark_chart(Action sent, Outcome outcome) {
  const Direction direction = kDirections[sent % 8];
  Particle& lead = particles_.front();
  if (verb_of(sent) == Verb::kAttack) {
    strike(direction);
  } else if (verb_of(sent) == Verb::kMove) {
    chart_.risk().clear(lead.cell);
  } else if (outcome == Outcome::kPlanted && chart_.board().free(lead.cell + direction)) {
    chart_.board().put(lead.cell + direction, Occupant::lantern(team_of(slot_)));
  }
  if (outcome == Outcome::kWove || outcome == Outcome::kUsed) {
    chart_.risk().anchor();
    const bool lasting = lead.obstacle.chance() > priors_.still_blocked;
    chart_.raise_doubt(std::exchange(lead.blocker, Cell()), lasting ? priors_.still_blocked / 2 : 0);
  }
  chart_.avoided = lead.blocker != Cell() && lead.obstacle.chance() > priors_.still_blocked / 2
                       ? std::optional(lead.blocker)
                       : std::nullopt;
}

}  // namespace cogas::tribal_village
