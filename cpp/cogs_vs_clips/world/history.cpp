#include "cogs_vs_clips/world/history.h"

namespace cogas::cogs_vs_clips::polyworld {
namespace {

template <class... Values>
void append_row(Rows& rows, Values... values) {
  rows.insert(rows.end(), {static_cast<std::int16_t>(values)...});
}

}  // namespace

void append_cogs(const World& world, Rows& rows) {
  for (const Cog& cog : world.cogs()) {
    const auto [row, col] = cell_of(cog.place);
    const auto [carbon, oxygen, germanium, silicon] = cog.cargo;
    append_row(rows, row, col, cog.facing, cog.rig, cog.hp, cog.energy, carbon, oxygen, germanium, silicon, cog.hearts,
               cog.outcome);
  }
}

void append_stations(const World& world, Rows& rows) {
  for (int number = 0; number < std::ssize(world.conditions()); ++number) {
    const Station each = world.station(number);
    append_row(rows, each.kind, each.cell.row, each.cell.col, each.owner, each.element, each.rig, each.stock,
               each.lane);
  }
}

void append_teams(const World& world, Rows& rows) {
  for (int owner = 1; owner <= world.map().teams(); ++owner) {
    const Holdings& team = world.holdings(owner);
    append_row(rows, team.bank[0], team.bank[1], team.bank[2], team.bank[3], team.hearts, team.junctions);
  }
}

History play_with_history(World& world, std::span<const std::uint8_t> actions) {
  world.check(actions);
  History history;
  history.cogs.reserve((actions.size() + world.seats()) * kCogColumns.size());
  std::vector<Condition> before = world.conditions();
  for (;; actions = actions.subspan(world.seats())) {
    history.hashes.push_back(world.state_hash());
    append_cogs(world, history.cogs);
    append_teams(world, history.teams);
    for (int number = 0; number < std::ssize(before); ++number) {
      if (const Condition now = world.conditions()[number];
          now.owner != before[number].owner || now.stock != before[number].stock) {
        append_row(history.changes, world.tick(), number, now.owner, now.stock);
        before[number] = now;
      }
    }
    if (actions.empty()) {
      return history;
    }
    world.play(actions.first(world.seats()));
  }
}

}  // namespace cogas::cogs_vs_clips::polyworld
