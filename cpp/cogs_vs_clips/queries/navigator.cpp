#include "cogs_vs_clips/queries/navigator.h"

#include <algorithm>
#include <cmath>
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
  if (least < 1 || std::min(tolls.unknown, tolls.occupied) < 0 ||
      std::max({most, tolls.unknown, tolls.occupied}) > Tolls::kMost) {
    throw std::invalid_argument("tolls go up to " + std::to_string(Tolls::kMost) +
                                ", from 1 for a kind of ground and from 0 for the others");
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
  if (std::exchange(costs_at_, memory_->revision()) != memory_->revision()) {
    price(*memory_, costs_, [tolls = tolls_](Kind kind, Ground ground) {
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
  if (std::exchange(drains_at_, memory_->revision()) != memory_->revision()) {
    price(*memory_, drains_, [](Kind /*kind*/, Ground ground) { return drain_on(ground); });
  }
  return drains_;
}

std::span<const Cell> Navigator::route(std::span<const Cell> goals) {
  if (!route_holds(goals)) {
    route_ = search_.path(costs(), memory_->me().cell, goals);
    goals_.assign(goals.begin(), goals.end());
    routed_at_ = memory_->junction_changes();
  }
  return route_;
}

// Also drops the step that has been taken.
bool Navigator::route_holds(std::span<const Cell> goals) {
  const Cell here = memory_->me().cell;
  if (route_.size() > 1 && route_[1] == here) {
    route_.erase(route_.begin());
  }
  if (route_.empty() || route_[0] != here || routed_at_ != memory_->junction_changes() ||
      !std::ranges::equal(goals, goals_)) {
    return false;
  }
  const auto ahead = std::span(route_).first(route_.size() - 1);
  const auto on_route = [&](const Cog& cog) { return toll_for(cog) > 0 && std::ranges::count(ahead, cog.cell) > 0; };
  return std::ranges::all_of(ahead, [&](Cell cell) { return is_open(memory_->kinds()[cell]); }) &&
         std::ranges::none_of(memory_->cogs(), on_route);
}

DistanceField& Navigator::survey() {
  if (std::exchange(survey_at_, memory_->revision()) != memory_->revision()) {
    survey_.spread(costs(), {&memory_->me().cell, 1}, 0);
  }
  return survey_;
}

std::optional<int> Navigator::cost_to(Cell goal) {
  costs_.shape().check(goal);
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
  int hp = memory_->me().hp;
  Cell here = route.front();
  for (const Cell next : route.subspan(1)) {
    here = is_open(memory_->kinds()[next]) ? next : here;
    const Ground ground = memory_->ground()[here];
    hp -= drain_on(ground);
    if (hp <= 0) {
      return 0;
    }
    hp = ground == Ground::kFriendly ? std::max(hp, kFullHp) : hp;
  }
  if (!and_back || memory_->ground()[here] == Ground::kFriendly) {
    return hp;
  }
  const auto refuge = nearest_friendly(here, hp);
  return refuge ? hp - field_[*refuge] : 0;
}

std::optional<Cell> Navigator::refuge() { return nearest_friendly(memory_->me().cell, DistanceField::kNoLimit); }

// A friendly cell costs 1 and cells are found in the order of their neighbours' distances, so the first is the nearest.
std::optional<Cell> Navigator::nearest_friendly(Cell from, int limit) {
  field_.spread(drains(), {&from, 1}, 0);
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
  const int limit = std::clamp(reach, 0, kMapSide * kMapSide) * tolls_.friendly;
  survey().extend(limit);
  field_.spread(costs(), depots, limit);
  std::vector<Haul> result;
  for (const Extractor& extractor : memory_->extractors()) {
    const auto there = approach(survey_, costs_, extractor.cell);
    const auto back = approach(field_, costs_, extractor.cell);
    if (there && back && std::max(*there, *back) <= limit) {
      const auto step = static_cast<double>(tolls_.friendly);
      result.push_back({extractor, *there / step, *back / step});
    }
  }
  return result;
}

// For each cell, the interest of the prospects in view from it: running sums along the rows, then a span of each.
void Navigator::sum_gains(const grid::Grid<std::uint8_t>& interest) {
  gains_.fill(0);
  for (int row = 0; row < kMapSide; ++row) {
    std::array<std::int16_t, kMapSide + View::kSide> sums{};  // At col + kSight: of the cells before col.
    const auto prospects = memory_->prospects().row(row);
    const auto weights = interest.row(row);
    const auto gains = std::span(sums).subspan(kSight + 1);
    std::ranges::transform(prospects, weights, gains.begin(), std::multiplies());
    if (std::reduce(gains.begin(), gains.end(), 0) == 0) {
      continue;
    }
    std::partial_sum(gains.begin(), gains.end(), gains.begin());
    for (int from = std::max(row - kSight, 0); from <= std::min(row + kSight, kMapSide - 1); ++from) {
      const auto half = static_cast<int>(std::sqrt(kSightSquared - ((from - row) * (from - row))));
      const auto totals = gains_.row(from);
      for (int col = 0; col < kMapSide; ++col) {
        totals[col] += sums[col + kSight + half + 1] - sums[col + kSight - half];
      }
    }
  }
}

// It surveys only as far as even the greatest gain could still beat the best so far.
std::optional<Cell> Navigator::best_lookout(double overhead) {
  std::int16_t greatest = 0;
  for (const std::int16_t gain : gains_.with_rim()) {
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
  if (interest.shape() != costs_.shape() || !(overhead > 0)) {
    throw std::invalid_argument("the interest must be 98 by 98, and the overhead above 0");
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
    for (const Cell offset : offsets_in_view()) {
      if (costs_.shape().contains(*cell + offset)) {
        gains_[*cell + offset] = 0;
      }
    }
  }
  return std::nullopt;
}

}  // namespace cogas::cogs_vs_clips
