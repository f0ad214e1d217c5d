#include "cogs_vs_clips/queries/reconcile.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <stdexcept>
#include <utility>
#include <vector>

namespace cogas::cogs_vs_clips {
namespace {

double closeness(Cell cell, const std::vector<Cell>& bases) {
  int least = INT_MAX - 1;
  for (const Cell base : bases) {
    least = std::min(least, grid::squared_distance(cell, base));
  }
  return 1.0 / (least + 1);
}

// Makes `owner` hold `count` junctions. It gains them near `bases`, and loses them near `threats`.
template <typename Factor>
void settle(Memory& memory, Owner owner, int count, const std::vector<Cell>& bases, const std::vector<Cell>& threats,
            const Odds& odds, Factor gain_factor) {
  const std::vector<Junction>& junctions = memory.junctions();
  const auto excess = std::ranges::count(junctions, owner, &Junction::owner) - count;
  std::vector<std::pair<double, std::size_t>> candidates;
  for (std::size_t number = 0; number < junctions.size() && excess != 0; ++number) {
    const Junction& junction = junctions[number];
    if ((junction.owner == owner) == (excess > 0)) {
      const int age = std::min(memory.step() - memory.seen_at()[junction.cell], odds.horizon);
      const double factor = excess < 0 ? gain_factor(junction) : (junction.seen_owner == owner ? odds.contested : 1);
      if (const double weight = age * factor * closeness(junction.cell, excess < 0 ? bases : threats); weight > 0) {
        candidates.emplace_back(-weight, number);
      }
    }
  }
  std::ranges::sort(candidates);
  candidates.resize(std::min<std::size_t>(candidates.size(), std::abs(excess)));
  for (const auto& [weight, number] : candidates) {
    memory.assume(number, excess < 0 ? owner : Owner::kNeutral);
  }
}

}  // namespace

void reconcile(Memory& memory, const grid::Grid<std::uint8_t>& area, const Odds& odds) {
  if (area.shape() != memory.kinds().shape()) {
    throw std::invalid_argument("the area must have the map's shape");
  }
  const Rules& rules = memory.rules();
  const std::vector<Cell> home{memory.hub()};
  std::vector<Cell> rivals = rules.hubs;
  std::erase(rivals, memory.hub());
  settle(memory, Owner::kCogs, memory.held(), home, rivals.empty() ? rules.ships : rivals, odds,
         [&](const Junction& each) {
           return (each.owner == Owner::kNeutral && each.in_range ? 1 : odds.contested) *
                  (area[each.cell] > 0 ? odds.minded : 1);
         });
  if (!rivals.empty()) {
    settle(memory, Owner::kClips, memory.rivals_hold(), rivals, home, odds,
           [](const Junction& each) { return static_cast<double>(each.owner == Owner::kNeutral); });
  }
}

}  // namespace cogas::cogs_vs_clips
