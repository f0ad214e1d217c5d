#include "cogs_vs_clips/queries/navigator.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

namespace cogas::cogs_vs_clips {
namespace {

using grid::DistanceField;

constexpr int kStride = 12;  // The steps by which a search for something near is carried on.
constexpr int kTries = 6;    // Lookouts that may be passed over for want of HP.

int drain_on(Ground ground) { return ground == Ground::kHostile ? 2 : 1; }

// A cog's HP and energy along a route.
class Walker {
 public:
  explicit Walker(const Memory& memory)
      : memory_(&memory),
        cell_(memory.me().cell),
        hp_(memory.me().hp),
        energy_(memory.me().energy),
        step_(memory.step()) {}

  [[nodiscard]] Cell cell() const { return cell_; }
  [[nodiscard]] int hp() const { return std::max(hp_, 0); }

  // Waits for the energy, and then steps onto a cell or bumps it. The last step of a way back must be made unhealed.
  void move(Cell next, bool heals) {
    const int price = memory_->rules().move_energy;
    while (hp_ > 0 && energy_ < price) {
      pass_tick(heals);
    }
    energy_ -= price;
    cell_ = is_open(memory_->kinds()[next]) ? next : cell_;
    pass_tick(heals);
  }

 private:
  static constexpr int kHealing = 100;  // Of HP and of energy.

  void pass_tick(bool heals) {
    const Rules& rules = memory_->rules();
    const Ground ground = memory_->ground()[cell_];
    const auto rig = static_cast<int>(memory_->me().rig);
    const int gift = ground == Ground::kFriendly ? kHealing : 0;
    hp_ -= drain_on(ground);
    hp_ = hp_ > 0 && heals ? std::min(hp_ + gift, rules.hp_caps[rig]) : hp_;
    energy_ = std::min(energy_ + rules.solar_at(step_++) + gift, rules.energy_caps[rig]);
  }

  const Memory* memory_;
  Cell cell_;
  int hp_;
  int energy_;
  int step_;
};

// Fills `costs` with `cost_of(kind, ground)`, and blocks what is not open. It has no branch, so compilers vectorise it.
template <typename CostOf>
void price(const Memory& memory, grid::Costs& costs, CostOf cost_of) {
  const auto kinds = memory.kinds().with_rim();
  std::ranges::transform(kinds, memory.ground().with_rim(), costs.with_rim().begin(), [=](Kind kind, Ground ground) {
    return static_cast<std::uint8_t>(static_cast<int>(is_open(kind)) * cost_of(kind, ground));
  });
}

// The distance in a field to a cell, or to the nearest cell beside a thing.
std::optional<int> approach(const DistanceField& field, const grid::Costs& costs, Cell goal) {
  const auto end = costs[goal] == grid::kBlocked ? field.downhill(goal) : goal;
  return end && field[*end] != DistanceField::kUnreachable ? std::optional(field[*end]) : std::nullopt;
}

}  // namespace

Navigator::Navigator(const Memory& memory, Tolls tolls)
    : memory_(&memory),
      tolls_(tolls),
      costs_(memory.kinds().shape()),
      drains_(costs_.shape()),
      search_(costs_.shape()),
      survey_(costs_.shape()),
      field_(costs_.shape()),
      gains_(costs_.shape()) {
  const auto [least, most] = std::minmax({tolls.friendly, tolls.neutral, tolls.hostile});
  if (least < 1 || std::min({tolls.unknown, tolls.occupied, tolls.waiting}) < 0 ||
      std::max({most, tolls.unknown, tolls.occupied, tolls.waiting}) > Tolls::kMost) {
    throw std::invalid_argument("tolls go up to " + std::to_string(Tolls::kMost) +
                                ", from 1 for a kind of ground and from 0 for the others");
  }
}

// The map's size is known only once the memory has started.
void Navigator::fit_map() {
  if (costs_.shape() != memory_->kinds().shape()) {
    *this = Navigator(*memory_, tolls_);
  }
}

// The longer that a cog has stood still, the longer it is likely to stay.
int Navigator::toll_for(const Cog& cog) const {
  const Cog& me = memory_->me();
  if (cog.slot == me.slot || cog.seen_at != memory_->step()) {
    return 0;
  }
  const int still = std::clamp(cog.seen_at - cog.moved_at, 0, UINT8_MAX);
  return tolls_.occupied * (still + static_cast<int>(within(cog.cell, me.cell, 1)));
}

const grid::Costs& Navigator::costs() {
  fit_map();
  if (std::exchange(costs_at_, memory_->revision()) != memory_->revision()) {
    const int solar = memory_->rules().solar_at(std::max(memory_->step(), 0));
    const int wait = tolls_.waiting * std::max(memory_->rules().move_energy - solar, 0) / solar;
    Tolls tolls = tolls_;
    tolls.neutral = std::min(tolls.neutral + wait, UINT8_MAX - tolls.unknown);
    tolls.hostile = std::min(tolls.hostile + wait, UINT8_MAX - tolls.unknown);
    price(*memory_, costs_, [tolls](Kind kind, Ground ground) {
      return tolls.neutral + (static_cast<int>(ground == Ground::kFriendly) * (tolls.friendly - tolls.neutral)) +
             (static_cast<int>(ground == Ground::kHostile) * (tolls.hostile - tolls.neutral)) +
             (static_cast<int>(kind == Kind::kUnknown) * tolls.unknown);
    });
    for (const Cog& cog : memory_->cogs()) {
      if (costs_[cog.cell] != grid::kBlocked) {
        costs_[cog.cell] = static_cast<std::uint8_t>(std::min(costs_[cog.cell] + toll_for(cog), UINT8_MAX));
      }
    }
  }
  return costs_;
}

const grid::Costs& Navigator::drains() {
  fit_map();
  if (std::exchange(drains_at_, memory_->revision()) != memory_->revision()) {
    price(*memory_, drains_, [](Kind /*kind*/, Ground ground) { return drain_on(ground); });
  }
  return drains_;
}

std::span<const Cell> Navigator::route(std::span<const Cell> goals) {
  if (!route_holds(goals)) {
    const grid::Costs& prices = costs();
    route_ = search_.path(prices, memory_->me().cell, goals);
    failed_at_ = memory_->openings();
    goals_.assign(goals.begin(), goals.end());
    routed_at_ = memory_->junction_changes();
  }
  return route_;
}

std::optional<int> Navigator::step(std::span<const Cell> goals) {
  const auto cells = route(goals);
  if (cells.size() < 2) {
    return cells.empty() ? std::nullopt : std::optional(0);
  }
  return 1 + static_cast<int>(std::ranges::find(grid::kSteps, cells[1] - cells[0]) - grid::kSteps.begin());
}

// Also drops the step that has been taken.
bool Navigator::route_holds(std::span<const Cell> goals) {
  const Cell here = memory_->me().cell;
  if (route_.size() > 1 && route_[1] == here) {
    route_.erase(route_.begin());
  }
  if (!std::ranges::equal(goals, goals_)) {
    return false;
  }
  if (route_.empty()) {
    return failed_at_ == memory_->openings();
  }
  if (route_[0] != here || (tolls_.by_ground() && routed_at_ != memory_->junction_changes())) {
    return false;
  }
  const auto ahead = std::span(route_).first(route_.size() - 1);
  const auto on_route = [&](const Cog& cog) { return toll_for(cog) > 0 && std::ranges::count(ahead, cog.cell) > 0; };
  return std::ranges::all_of(ahead, [&](Cell cell) { return is_open(memory_->kinds()[cell]); }) &&
         (tolls_.occupied == 0 || std::ranges::none_of(memory_->cogs(), on_route));
}

DistanceField& Navigator::survey() {
  fit_map();
  if (std::exchange(survey_at_, memory_->revision()) != memory_->revision()) {
    survey_.spread(costs(), {&memory_->me().cell, 1}, 0);
  }
  return survey_;
}

std::optional<int> Navigator::cost_to(Cell goal) {
  memory_->kinds().shape().check(goal);
  DistanceField& field = survey();
  std::optional<int> cost = approach(field, costs_, goal);
  // A cell that is found later may still be nearer, until the search has passed the cost in hand.
  while ((!cost || *cost > field.reach()) && field.extend(field.reach() + (kStride * tolls_.friendly))) {
    cost = approach(field, costs_, goal);
  }
  return cost;
}

std::optional<double> Navigator::distance(Cell goal) {
  const auto cost = cost_to(goal);
  return cost ? std::optional(static_cast<double>(*cost) / tolls_.friendly) : std::nullopt;
}

int Navigator::spare_hp(Cell goal, bool and_back) {
  if (!cost_to(goal)) {
    return 0;
  }
  std::vector<Cell> cells = survey_.descent(goal);
  std::ranges::reverse(cells);
  return spare_hp(cells, and_back);
}

int Navigator::spare_hp(std::span<const Cell> route, bool and_back) {
  if (route.empty()) {
    return 0;
  }
  Walker walker(*memory_);
  for (const Cell next : route.subspan(1)) {
    walker.move(next, true);
  }
  if (!and_back || walker.hp() == 0 || memory_->ground()[walker.cell()] == Ground::kFriendly) {
    return walker.hp();
  }
  const auto refuge = nearest_friendly(walker.cell(), walker.hp());
  if (!refuge) {
    return 0;
  }
  const std::vector<Cell> back = field_.descent(*refuge);
  std::for_each(back.rbegin() + 1, back.rend(), [&](Cell next) { walker.move(next, false); });
  return walker.hp();
}

std::optional<Cell> Navigator::refuge() { return nearest_friendly(memory_->me().cell, DistanceField::kNoLimit); }

// A friendly cell costs 1 and cells are found in the order of their neighbours' distances, so the first is the nearest.
std::optional<Cell> Navigator::nearest_friendly(Cell from, int limit) {
  const grid::Costs& prices = drains();
  field_.spread(prices, {&from, 1}, 0);
  std::size_t checked = 0;
  do {
    for (const int index : field_.found().subspan(std::exchange(checked, field_.found().size()))) {
      if (memory_->ground()[index] == Ground::kFriendly) {
        return costs_.shape().cell(index);
      }
    }
  } while (field_.reach() < limit && field_.extend(field_.reach() + kStride));
  return std::nullopt;
}

std::vector<Haul> Navigator::hauls(std::span<const Cell> depots, int reach) {
  const int limit = std::clamp(reach, 0, UINT16_MAX) * tolls_.friendly;
  survey().extend(limit);
  field_.spread(costs(), depots, limit);
  std::vector<Haul> result;
  for (const Extractor& extractor : memory_->extractors()) {
    const auto there = approach(survey_, costs_, extractor.cell);
    const auto back = approach(field_, costs_, extractor.cell);
    if (there && back && std::max(*there, *back) <= limit) {
      const auto step = static_cast<double>(tolls_.friendly);
      result.push_back({extractor, *there / step, *back / step, memory_->seen_at()[extractor.cell]});
    }
  }
  return result;
}

// For each cell, the interest of the prospects in view from it: running sums along the rows, then a span of each.
void Navigator::sum_gains(const grid::Grid<std::uint8_t>& interest) {
  gains_.fill(0);
  const int side = gains_.shape().rows();
  std::vector<std::uint16_t> sums(side + View::kSide);  // At col + kSight: of the cells before col. It may wrap round.
  for (int row = 0; row < side; ++row) {
    std::ranges::fill(sums, 0);
    const auto prospects = memory_->prospects().row(row);
    const auto weights = interest.row(row);
    const auto gains = std::span(sums).subspan(kSight + 1);
    std::ranges::transform(prospects, weights, gains.begin(), std::multiplies());
    if (std::reduce(gains.begin(), gains.end(), 0) == 0) {
      continue;
    }
    std::partial_sum(gains.begin(), gains.end(), gains.begin());
    for (int from = std::max(row - kSight, 0); from <= std::min(row + kSight, side - 1); ++from) {
      const auto half = memory_->half_width(from - row);
      const auto totals = gains_.row(from);
      for (int col = 0; col < side; ++col) {
        totals[col] += sums[col + kSight + half + 1] - sums[col + kSight - half];
      }
    }
  }
}

// It surveys only as far as even the greatest gain could still beat the best so far.
std::optional<Cell> Navigator::best_lookout(double overhead) {
  std::uint16_t greatest = 0;
  for (const std::uint16_t gain : gains_.with_rim()) {
    greatest = std::max(greatest, gain);
  }
  DistanceField& field = survey();
  std::optional<Cell> best;
  double best_rate = 0;
  std::size_t checked = 0;
  do {
    for (const int index : field.found().subspan(std::exchange(checked, field.found().size()))) {
      const double effort = field.distances()[index] + overhead;
      if (gains_[index] > best_rate * effort) {
        best = costs_.shape().cell(index);
        best_rate = gains_[index] / effort;
      }
    }
  } while (greatest > best_rate * (field.reach() + overhead) &&
           field.extend(field.reach() + (kStride * tolls_.friendly)));
  return best;
}

std::optional<Lookout> Navigator::lookout(const grid::Grid<std::uint8_t>& interest, double overhead, int margin) {
  fit_map();
  if (interest.shape() != costs_.shape() || !(overhead > 0)) {
    throw std::invalid_argument("the interest must have the map's shape, and the overhead above 0");
  }
  sum_gains(interest);
  const double step = tolls_.friendly;
  for (int tries = 0; tries < kTries; ++tries) {
    const auto cell = best_lookout(overhead * step);
    if (!cell) {
      break;
    }
    if (spare_hp(*cell, true) >= margin) {
      return Lookout{*cell, survey_[*cell] / step, gains_[*cell]};
    }
    for (const Cell offset : offsets_in_square()) {
      if (costs_.shape().contains(*cell + offset)) {
        gains_[*cell + offset] = 0;
      }
    }
  }
  return std::nullopt;
}

}  // namespace cogas::cogs_vs_clips
