#include "tribal_village/queries/trace.h"

#include <algorithm>

namespace cogas::tribal_village {
namespace {

void add_state(const World& world, Trace& trace) {
  for (const Villager& each : world.villagers()) {
    trace.cells.push_back(static_cast<int16_t>(each.cell.y() * kWidth + each.cell.x()));
    trace.dead.push_back(each.dead ? 1 : 0);
    trace.failed.push_back(each.failed ? 1 : 0);
    trace.on_frost.push_back(world.frozen(each.cell) ? 1 : 0);
  }
}

std::array<int, kMaxTeams> territories(const World& world, int reach) {
  static_assert(kMaxTeams <= 8, "a cell has a bit for each team");
  std::vector<uint8_t> claims(size_t{kWidth} * kHeight);
  std::array<int, kMaxTeams> counts{};
  for (const Thing& thing : world.things().list()) {
    if (thing.kind != Kind::kLantern) {
      continue;
    }
    const auto team = static_cast<unsigned>(team_of(thing.planter));
    int gained = 0;
    for (int y = std::max(thing.cell.y() - reach, 0); y <= std::min(thing.cell.y() + reach, kHeight - 1); ++y) {
      for (int x = std::max(thing.cell.x() - reach, 0); x <= std::min(thing.cell.x() + reach, kWidth - 1); ++x) {
        uint8_t& claim = claims[y * kWidth + x];
        gained += (claim & (1U << team)) == 0 ? 1 : 0;
        claim |= 1U << team;
      }
    }
    counts[team] += gained;
  }
  return counts;
}

void add_sample(const World& world, int reach, Trace& trace) {
  trace.sampled.push_back(world.tick());
  trace.scores.insert(trace.scores.end(), world.scores().begin(), world.scores().end());
  const auto counts = territories(world, reach);
  for (int team = 0; team < world.teams(); ++team) {
    trace.lanterns.push_back(world.lanterns(team));
    trace.territory.push_back(counts[team]);
  }
}

}  // namespace

Trace trace(Mirror& mirror, std::span<const Action> tape, int stride, int reach) {
  within("stride", stride, 1, kMaxTicks);
  within("reach", reach, 0, kBorder);
  const World& world = mirror.world();
  const size_t agents = world.agents();
  world.expect_many_colours();
  Trace found;
  add_state(world, found);
  for (size_t start = 0; start + agents <= tape.size() && !world.over(); start += agents) {
    if (world.tick() % stride == 0) {
      add_sample(world, reach, found);
    }
    mirror.step(tape.subspan(start, agents));
    add_state(world, found);
  }
  add_sample(world, reach, found);
  return found;
}

}  // namespace cogas::tribal_village
