#include "tribal_village/queries/trace.h"

#include <algorithm>

namespace cogas::tribal_village {

std::vector<TraceRow> trace(Mirror& mirror, std::span<const Action> tape) {
  const World& world = mirror.world();
  const size_t agents = world.agents();
  std::vector<TraceRow> rows;
  rows.reserve(tape.size());
  for (size_t start = 0; start + agents <= tape.size() && !world.over(); start += agents) {
    mirror.step(tape.subspan(start, agents));
    for (const Villager& each : world.villagers()) {
      rows.push_back({static_cast<int16_t>(each.cell.y() * kWidth + each.cell.x()), static_cast<int16_t>(each.dead),
                      static_cast<int16_t>(each.failed), static_cast<int16_t>(world.frozen(each.cell))});
    }
  }
  return rows;
}

std::vector<int> territory(const World& world, int reach) {
  within("reach", reach, 0, kBorder);
  static_assert(kMaxTeams <= 8, "a cell has a bit for each team");
  std::vector<uint8_t> claims(size_t{kWidth} * kHeight);
  std::vector<int> counts(world.teams());
  for (const Thing& thing : world.things().list()) {
    if (thing.kind != Kind::kLantern) {
      continue;
    }
    const int team = team_of(thing.planter);
    for (int y = std::max(thing.cell.y() - reach, 0); y <= std::min(thing.cell.y() + reach, kHeight - 1); ++y) {
      for (int x = std::max(thing.cell.x() - reach, 0); x <= std::min(thing.cell.x() + reach, kWidth - 1); ++x) {
        uint8_t& claim = claims[y * kWidth + x];
        counts[team] += 1 - (claim >> team & 1);
        claim |= 1 << team;
      }
    }
  }
  return counts;
}

}  // namespace cogas::tribal_village
