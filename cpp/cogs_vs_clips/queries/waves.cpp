#include "cogs_vs_clips/queries/waves.h"

#include <algorithm>
#include <vector>

namespace cogas::cogs_vs_clips {
namespace {

// The ship, and the junctions with its tag that chain to it.
std::vector<Cell> lane_of(const Rules& rules, std::span<const Junction> junctions, unsigned ship) {
  std::vector<Cell> cells{rules.ships[ship]};
  for (const Junction& junction : junctions) {
    if ((junction.ships & (1U << ship)) != 0) {
      cells.push_back(junction.cell);
    }
  }
  auto end = cells.begin() + 1;
  for (auto link = cells.begin(); link != end; ++link) {
    end = std::partition(end, cells.end(), [&](Cell cell) { return within(*link, cell, rules.junction_range); });
  }
  cells.erase(end, cells.end());
  return cells;
}

Junction* nearest_in_reach(const Rules& rules, std::span<Junction> junctions, unsigned ship, Owner owner) {
  const std::vector<Cell> lane = lane_of(rules, junctions, ship);
  const auto distance = [&](const Junction& junction) {
    return grid::squared_distance(junction.cell, rules.ships[ship]);
  };
  Junction* nearest = nullptr;
  for (Junction& junction : junctions) {
    if (junction.owner == owner && (nearest == nullptr || distance(junction) < distance(*nearest)) &&
        std::ranges::any_of(lane, [&](Cell link) { return within(link, junction.cell, rules.junction_range); })) {
      nearest = &junction;
    }
  }
  return nearest;
}

}  // namespace

Victims play_wave(const Rules& rules, std::span<Junction> junctions) {
  Victims victims(rules.ships.size());
  const auto scramble = [&](unsigned ship) {
    if (Junction* victim = nearest_in_reach(rules, junctions, ship, Owner::kCogs)) {
      victim->owner = Owner::kNeutral;
      victim->ships &= ~(1U << ship);
      victims[ship] = victim->cell;
    }
  };
  const auto capture = [&](unsigned ship) {
    if (Junction* prize = nearest_in_reach(rules, junctions, ship, Owner::kNeutral)) {
      prize->owner = Owner::kClips;
      prize->ships |= 1U << ship;
    }
  };
  for (unsigned ship = 0; ship < victims.size(); ++ship) {
    if (rules.captures_first) {
      capture(ship);
    }
    scramble(ship);
  }
  for (unsigned ship = 0; ship < victims.size() && !rules.captures_first; ++ship) {
    capture(ship);
  }
  return victims;
}

}  // namespace cogas::cogs_vs_clips
