#include "cogs_vs_clips/queries/territory.h"

#include <cmath>

namespace cogas::cogs_vs_clips {
namespace {

constexpr int kHubStrength = 20;
constexpr int kStrength = 10;  // Of a ship or a junction.
constexpr int kUnit = 1024;    // The game counts influence in integers of this size.

// A shared junction counts for the Clips.
int side_of(Owner owner) { return owner == Owner::kCogs ? 1 : -static_cast<int>(owner != Owner::kNeutral); }

}  // namespace

Territory::Territory(const Rules& rules, Cell hub) : balance_({rules.side, rules.side}), ground_(balance_.shape()) {
  for (const Cell each : rules.hubs) {
    add_source(each, kHubStrength, each == hub ? 1 : -1);
  }
  for (const Cell ship : rules.ships) {
    add_source(ship, kStrength, -1);
  }
}

void Territory::change_owner(Cell junction, Owner before, Owner after) {
  if (side_of(after) != side_of(before)) {
    add_source(junction, kStrength, side_of(after) - side_of(before));
  }
}

void Territory::add_source(Cell source, int strength, int weight) {
  for (int row = source.row - strength; row <= source.row + strength; ++row) {
    for (int col = source.col - strength; col <= source.col + strength; ++col) {
      const Cell cell{row, col};
      const int distance = static_cast<int>(kUnit * std::sqrt(grid::squared_distance(cell, source)));
      if (distance < kUnit * strength && balance_.shape().contains(cell)) {
        const int balance = balance_[cell] += weight * ((kUnit * strength) - distance);
        ground_[cell] = balance == 0 ? Ground::kNeutral : (balance > 0 ? Ground::kFriendly : Ground::kHostile);
      }
    }
  }
}

}  // namespace cogas::cogs_vs_clips
