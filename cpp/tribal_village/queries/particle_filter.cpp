#include "tribal_village/queries/particle_filter.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace cogas::tribal_village {
namespace {

constexpr float kNegligible = 1e-5F;  // Of the heaviest particle.
constexpr int kMaxParticles = 1000;
constexpr int kPlantingTicks = 10;  // A lantern is planted within so many ticks of its weave.
constexpr int kMaxScatter = kPlaneMargin;

// Moves a share of each load's weight to the load that is `change` more, as far as a villager can hold that.
void shift(std::array<float, kFullLoad + 1>& weights, int change, float share) {
  std::array<float, kFullLoad + 1> shifted{};
  for (int wheat = 0; wheat <= kFullLoad; ++wheat) {
    shifted[wheat] += weights[wheat] * (1 - share);
    shifted[std::clamp(wheat + change, 0, kFullLoad)] += weights[wheat] * share;
  }
  weights = shifted;
}

void empty(std::array<float, kFullLoad + 1>& weights, float share) { shift(weights, -kFullLoad, share); }

}  // namespace

float ParticleFilter::Particle::weight() const { return std::accumulate(weights.begin(), weights.end(), 0.0F); }

ParticleFilter::ParticleFilter(const Scenario& plan, int slot, int known, int tick, const Chart& chart, Priors priors)
    : chart_(chart), slot_(plan.checked_slot(slot)), priors_(priors) {
  for (const float chance : {priors.late, priors.blocked, priors.jostled, priors.unusable, priors.plot_taken,
                             priors.sprouts, priors.miscounted, priors.still_blocked, priors.charted, priors.loose,
                             priors.reaped, priors.unreaped, priors.still_busy, priors.on_plan}) {
    checked_chance(chance);
  }
  within("particles", priors.particles, 1, kMaxParticles);
  within("test_ticks", priors.test_ticks, 1, kMaxTicks);
  if (!std::isfinite(priors.frost + priors.loyalty) || priors.frost < 0 || priors.loyalty < 1) {
    throw std::invalid_argument("frost must be at least 0, and loyalty at least 1");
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
  particles_ = {{.cell = villager.cell, .blocker = {}, .lead = true}};
  particles_.front().weights[villager.items[kWheat]] = 1;
  lantern = villager.items[kLantern] > 0;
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
    update(verb_of(sent) == Verb::kMove && villager.failed ? 0 : sent, planted ? Outcome::kPlanted : Outcome::kNothing,
           1);
  }
  chart_.look(past);
  bed_.reset();
  float all = 0;
  const auto water = static_cast<uint8_t>(villager.items[kWater]);
  for (Particle particle : particles_) {
    particle.water = water;
    all += particle.weight();
    keep(particle, 1 - priors_.on_plan);
  }
  Particle planned{.cell = villager.cell, .water = water, .blocker = {}};
  planned.weights[villager.items[kWheat]] = all;
  keep(planned, priors_.on_plan);
  resample();
}

std::vector<Hypothesis> ParticleFilter::hypotheses() const {
  const float all = std::accumulate(particles_.begin(), particles_.end(), 0.0F,
                                    [](float sum, const Particle& each) { return sum + each.weight(); });
  std::vector<Hypothesis> hypotheses(particles_.size());
  std::ranges::transform(particles_, hypotheses.begin(),
                         [all](const Particle& each) { return Hypothesis{each.cell, each.weight() / all}; });
  return hypotheses;
}

float ParticleFilter::chance_blocked(Cell from, Direction direction) const {
  const Cell to = from + direction;
  if (chart_.board().occupant(to).is_lantern()) {
    return chart_.crowded(to, direction) ? priors_.charted : priors_.loose;
  }
  return chart_.impassable(to) ? 1 : static_cast<float>(chart_.doubt(to)) / Chart::kCertain;
}

double ParticleFilter::chance_at(Cell cell) const {
  double there = 0;
  double all = 0;
  for (const Particle& each : particles_) {
    there += each.cell == cell ? each.weight() : 0;
    all += each.weight();
  }
  return there / all;
}

double ParticleFilter::chance_short() const { return aim_ ? chance_at(cell() + heading(cell() - *aim_)) : 0; }

double ParticleFilter::chance_of_wheat(int least) const {
  double enough = 0;
  double all = 0;
  for (const Particle& each : particles_) {
    enough += std::accumulate(each.weights.begin() + std::clamp(least, 0, kFullLoad + 1), each.weights.end(), 0.0F);
    all += each.weight();
  }
  return enough / all;
}

double ParticleFilter::lead_holds(int least) const {
  const Particle& lead = particles_.front();
  return std::accumulate(lead.weights.begin() + std::clamp(least, 0, kFullLoad + 1), lead.weights.end(), 0.0F) /
         lead.weight();
}

double ParticleFilter::untried() const {
  double left = 0;
  double all = 0;
  for (const Particle& each : particles_) {
    left += each.weight();
    all += each.weight() / each.failure;
  }
  return left / all;
}

void ParticleFilter::update(Action sent, Outcome outcome, float busy) {
  chart_.risk().advance_to(++tick_);
  const Cell from = cell();
  if (const Cell target = from + kDirections[sent % 8]; verb_of(sent) == Verb::kUse &&
                                                        chart_.board().terrain(target) == Terrain::kWheat &&
                                                        target != bed_ && lead_holds(kFullLoad) > 0.5) {
    spared_.push_back(target);
  }
  const auto moves_nothing = [](Action action) {
    return verb_of(action) == Verb::kWait || verb_of(action) == Verb::kAttack;
  };
  if (outcome != Outcome::kNothing || !moves_nothing(sent) || !moves_nothing(last_sent_)) {
    const float late = last_sent_ == sent ? 0 : priors_.late;
    for (const Particle& particle : particles_) {
      branch(particle, 1 - late, sent, outcome, busy);
      if (particle.weight() * late > kNegligible) {
        branch(particle, late, last_sent_, outcome, busy);
      }
    }
    if (branches_.empty() && (outcome == Outcome::kWove || outcome == Outcome::kUsed)) {
      place_at_building(verb_of(sent) == Verb::kUse ? sent : last_sent_, outcome);
    }
    resample();
  }
  last_sent_ = sent;
  mark_chart(from, sent, outcome);
  lantern = outcome == Outcome::kWove || (lantern && outcome != Outcome::kPlanted);
}

void ParticleFilter::aim_at(std::optional<Cell> building) {
  if (std::exchange(aim_, building) != building) {
    for (Particle& particle : particles_) {
      particle.failure = 1;
      particle.busy_until = 0;
      particle.lead = false;
    }
    choose_lead();
  }
}

void ParticleFilter::undo_failures(bool only_recent) {
  for (Particle particle : particles_) {
    if (!only_recent || tick_ - kPlantingTicks < particle.busy_until - kLoomCooldown) {
      const float left = only_recent ? std::max(particle.settled, particle.failure) : 1;
      scale_for_aim(particle, left / std::exchange(particle.failure, left));
    }
    particle.busy_until = 0;
    keep(particle, 1);
  }
  resample();
}

void ParticleFilter::doubt_wheat(float chance) {
  for (Particle& particle : particles_) {
    empty(particle.weights, chance);
  }
}

// The nearer cells get more of the chance.
void ParticleFilter::scatter(float chance, int radius) {
  within("radius", radius, 1, kMaxScatter);
  const auto share = [radius](Offset offset) { return radius + 1 - chebyshev(offset); };
  const int shares = (radius + 1) * (2 * radius + 1) * (2 * radius + 3) / 3;  // Their sum over the square.
  for (const Particle& particle : particles_) {
    keep(particle, 1 - chance);
    for_each_in_square(particle.cell, radius, [&](Cell cell) {
      const float part = static_cast<float>(share(cell - particle.cell)) / static_cast<float>(shares);
      keep({.weights = particle.weights, .cell = cell, .water = particle.water, .blocker = {}},
           chart_.impassable(cell) ? 0 : chance * part);
    });
  }
  resample();
}

// The dead come back on the first free cell of their house, where whoever died before may still be standing.
void ParticleFilter::respawn() {
  const Cell home = chart_.scenario().world().house_building(team_of(slot_), Kind::kAssembler).cell;
  float chance = 1;
  for (int dx = -kHouseRadius; dx <= kHouseRadius; ++dx) {
    for (int dy = -kHouseRadius; dy <= kHouseRadius; ++dy) {
      if (const Cell cell = home + Offset{dx, dy}; !chart_.impassable(cell)) {
        keep({.weights = {1}, .cell = cell, .blocker = {}}, chance);
        chance *= priors_.still_blocked / 2;
      }
    }
  }
  resample();
  lantern = false;
  bed_.reset();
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
  } else if (verb == Verb::kPlant && outcome == Outcome::kPlanted) {
    keep(particle, chance * (1 - chance_taken(particle, direction)));
  } else if (verb == Verb::kPlant && outcome == Outcome::kNothing && lantern) {
    keep(particle,
         chance * std::max({chance_taken(particle, direction), priors_.plot_taken, chart_.risk().density(cell())}));
  } else if (verb == Verb::kSow && nothing && chart_.board().terrain(particle.cell + direction) == Terrain::kFertile) {
    Particle sower = particle;
    shift(sower.weights, -1, 1);
    keep(sower, chance);
  } else if (nothing) {
    keep(particle, chance);
  }
}

void ParticleFilter::move(Particle particle, float chance, Direction direction) {
  const Cell to = particle.cell + direction;
  const float taken = chance_taken(particle, direction);
  const bool again = particle.bumps > 0 && particle.blocker == to;
  Particle mover = particle;
  mover.cell = to;
  mover.stopped = false;
  mover.bumps = again ? 0 : particle.bumps;
  keep(mover, chance * (1 - taken));
  if (chart_.board().free(to)) {
    particle.stopped = true;
    particle.blocker = to;
    particle.bumps = again ? 2 : 1;
  }
  keep(particle, chance * taken);
}

void ParticleFilter::use(Particle particle, float chance, Cell target, Outcome outcome, float busy) {
  const Kind building = building_at(target);
  if (outcome == Outcome::kWove) {
    particle.weights[0] *= priors_.reaped;  // The count of wheat may be wrong.
    shift(particle.weights, -1, 1);
    empty(particle.weights, priors_.miscounted);
    chance *= building == Kind::kLoom ? 1 : 0;
    particle.failure = 1;
    particle.busy_until = 0;
  } else if (outcome == Outcome::kUsed) {
    chance *= building == Kind::kMine || building == Kind::kConverter || building == Kind::kAssembler ? 1 : 0;
  } else if (target == aim_ && busy < 1) {
    fail(particle, busy);
  } else if (target == bed_) {
    shift(particle.weights, 1, 1);  // If the sowing failed, it still has the seed.
    shift(particle.weights, kHarvest - 1, priors_.sprouts);
  } else if (chart_.board().terrain(target) == Terrain::kWater) {
    particle.water += particle.water < kFullLoad ? 1 : 0;
  } else if (chart_.scenario().world().board().terrain(target) == Terrain::kWheat ||
             chart_.board().terrain(target) == Terrain::kWheat) {
    const float there = chart_.board().terrain(target) == Terrain::kWheat ? 1 - priors_.reaped : priors_.unreaped;
    shift(particle.weights, kHarvest, there / (1 + priors_.frost * chart_.risk().density(target)));
  }
  keep(particle, chance);
}

void ParticleFilter::fail(Particle& particle, float busy) const {
  const bool same_cause = tick_ < particle.busy_until;
  particle.settled = same_cause ? particle.settled : particle.failure;
  const float failure =
      std::max({particle.failure * (same_cause ? priors_.still_busy : busy), priors_.unusable, kNegligible});
  scale_for_aim(particle, failure / std::exchange(particle.failure, failure));
  if (!same_cause && aims_at_loom()) {
    particle.busy_until = tick_ + kLoomCooldown;
  }
}

// Without wheat a loom fails anyway.
void ParticleFilter::scale_for_aim(Particle& particle, float factor) const {
  for (float& weight : std::span(particle.weights).subspan(aims_at_loom() ? 1 : 0)) {
    weight *= factor;
  }
}

float ParticleFilter::chance_taken(const Particle& particle, Direction direction) const {
  const Cell to = particle.cell + direction;
  if (chart_.impassable(to)) {
    return 1;
  }
  const Occupant occupant = chart_.board().occupant(to);
  const bool struck = last_sent_ == action(Verb::kAttack, direction);
  if (particle.bumps > 0 && particle.blocker == to) {
    return particle.bumps > 1 && !struck ? priors_.charted : priors_.still_blocked;
  }
  const float charted = chance_blocked(particle.cell, direction);
  if (occupant.is_lantern()) {
    return charted;
  }
  if (occupant.is_villager() || (!occupant.is_nothing() && !struck)) {
    return priors_.still_blocked;
  }
  // Every particle has made the lead's blows, so the cell ahead of it is as likely to be clear as the lead's.
  return std::min(priors_.charted, std::max(villages_[to] ? priors_.jostled : priors_.blocked, charted) +
                                       chart_.risk().chance(cell() + direction));
}

Kind ParticleFilter::building_at(Cell cell) const {
  return chart_.board().occupant(cell).is_building() ? chart_.scenario().world().kind_at(cell) : Kind::kNothing;
}

// Branches that agree on the present become one, with the past of the heavier.
void ParticleFilter::keep(const Particle& particle, float chance) {
  const float weight = particle.weight() * chance;
  if (weight <= kNegligible * kNegligible) {
    return;
  }
  int16_t& index = branch_on_[particle.cell][particle.stopped ? 1 : 0];
  if (index == kNone) {
    index = static_cast<int16_t>(branches_.size());
    for (float& each : branches_.emplace_back(particle).weights) {
      each *= chance;
    }
    return;
  }
  Particle& twin = branches_[index];
  auto weights = twin.weights;
  for (size_t wheat = 0; wheat < weights.size(); ++wheat) {
    weights[wheat] += particle.weights[wheat] * chance;
  }
  const float other = twin.weight();
  const float failure = (weight + other) / (weight / particle.failure + other / twin.failure);
  const bool lead = twin.lead || (particle.lead && weight > other);
  if (weight > other) {
    twin = particle;
  }
  twin.weights = weights;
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
  Particle particle = particles_.front();
  particle.cell = std::ranges::min(chart_.scenario().world().buildings(), {}, distance).cell + -kOffsets[sent % 8];
  particle.stopped = false;
  shift(particle.weights, outcome == Outcome::kWove ? -1 : 0, 1);
  keep(particle, chart_.impassable(particle.cell) ? 0 : 1);
}

// Makes the heavier branches the particles. With no branch the reward is a mystery, and they stay as they were.
void ParticleFilter::resample() {
  if (branches_.empty()) {
    return;
  }
  weights_.resize(branches_.size());
  std::ranges::transform(branches_, weights_.begin(), &Particle::weight);
  const float best = std::ranges::max(weights_);
  float least = best * kNegligible;
  if (std::ssize(weights_) > priors_.particles) {
    std::ranges::nth_element(weights_, weights_.begin() + priors_.particles - 1, std::ranges::greater{});
    least = std::max(least, weights_[priors_.particles - 1]);
  }
  particles_.clear();
  for (Particle& branch : branches_) {
    branch_on_[branch.cell] = {kNone, kNone};
    if (branch.weight() >= least && std::ssize(particles_) < 2 * priors_.particles) {  // Equal weights may be many.
      for (float& weight : branch.weights) {
        weight /= best;
      }
      particles_.push_back(branch);
    }
  }
  branches_.clear();
  choose_lead();
}

void ParticleFilter::choose_lead() {
  const bool needs_wheat = aims_at_loom();
  Particle* lead = particles_.data();
  float best = -1;
  for (Particle& each : particles_) {
    const float weight = each.weight() - (needs_wheat ? each.weights[0] : 0);
    const int ticks = priors_.test_ticks + (aim_ ? chebyshev(each.cell - *aim_) : 0);
    if (const float promise = weight * (each.lead ? priors_.loyalty : 1) / static_cast<float>(ticks); promise > best) {
      best = promise;
      lead = &each;
    }
    each.lead = false;
  }
  lead->lead = true;
  std::swap(*lead, particles_.front());
}

// `from` is where the villager meant to act from.
void ParticleFilter::mark_chart(Cell from, Action sent, Outcome outcome) {
  Board& board = chart_.board();
  const Direction direction = kDirections[sent % 8];
  const Cell target = from + direction;
  Particle& lead = particles_.front();
  if (verb_of(sent) == Verb::kAttack) {
    chart_.risk().clear(target);
    if (board.occupant(target).is_tumor() || board.occupant(target).is_spawner()) {
      board.clear(target);
    }
  } else if (verb_of(sent) == Verb::kPlant && lantern) {
    const Cell plot = outcome == Outcome::kPlanted ? lead.cell + direction : target;
    if (board.free(plot)) {  // After a failure too, as something is there.
      board.put(plot, Occupant::lantern(team_of(slot_)));
    }
  } else if (verb_of(sent) == Verb::kUse && outcome == Outcome::kNothing) {
    mark_ground(target);
  } else if (verb_of(sent) == Verb::kSow && board.terrain(target) == Terrain::kFertile) {
    board.set_terrain(target, Terrain::kWheat);
    bed_ = target;
  }
  for (; outcome == Outcome::kWove && !spared_.empty(); spared_.pop_back()) {
    board.set_terrain(spared_.back(), Terrain::kWheat);
  }
  if ((outcome == Outcome::kWove || outcome == Outcome::kUsed) && lead.bumps > 0) {
    const float once = priors_.still_blocked;
    chart_.raise_doubt(lead.blocker, std::exchange(lead.bumps, 0) > 1 ? once : once * once * once);
  }
  chart_.risk().clear(lead.cell);
  chart_.avoided = lead.bumps > 0 ? std::optional(lead.blocker) : std::nullopt;
}

// What a use that pays nothing does: it harvests or waters.
void ParticleFilter::mark_ground(Cell target) {
  Board& board = chart_.board();
  if (board.terrain(target) == Terrain::kWheat) {
    board.set_terrain(target, Terrain::kEmpty);
  } else if (board.terrain(target) == Terrain::kEmpty && board.vacant(target) && water() > 0) {
    board.set_terrain(target, Terrain::kFertile);
    for (Particle& particle : particles_) {
      particle.water -= particle.water > 0 ? 1 : 0;
    }
  }
  if (target == bed_) {
    bed_.reset();
  }
}

}  // namespace cogas::tribal_village
