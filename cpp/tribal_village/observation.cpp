#include "tribal_village/observation.h"

namespace cogas::tribal_village {
namespace {

constexpr uint8_t kFrozenBuilding = 255;

void describe_occupant(const World& world, Cell cell, int viewer_team, WindowCell& seen) {
  const Occupant occupant = world.board().occupant(cell);
  int team = occupant.team();
  if (occupant.is_building()) {
    const int index = occupant.building_index();
    const int house = index / static_cast<int>(kHouseBuildings.size());
    team = house < world.teams() ? house : kNoTeam;
    seen.detail = world.frozen(cell) ? kFrozenBuilding : static_cast<uint8_t>(world.cooldown(world.buildings()[index]));
  } else if (occupant.is_villager()) {
    seen.detail = world.villagers()[occupant.slot()].hp;
  } else {
    seen.detail = occupant == Occupant::active_tumor() ? 1 : 0;
  }
  seen.thing = static_cast<uint8_t>(static_cast<int>(world.kind_at(cell)) + 1);
  seen.side = team == kNoTeam ? 0 : team == viewer_team ? 1 : 2;
}

void fill_window(const World& world, int slot, Window& window) {
  const Cell corner = world.villagers()[slot].cell + Offset{-kWindowRadius, -kWindowRadius};
  for (int x = 0; x < kWindowSide; ++x) {
    uint32_t occupied = 0;  // Most cells are vacant, so the others are gathered first, without a branch.
    for (int y = 0; y < kWindowSide; ++y) {
      const Cell cell = corner + Offset{x, y};
      window[y][x] = {.terrain = world.board().terrain(cell), .thing = 0, .side = 0, .detail = 0};
      occupied |= static_cast<uint32_t>(!world.board().vacant(cell)) << y;
    }
    for (; occupied != 0; occupied &= occupied - 1) {
      const int y = std::countr_zero(occupied);
      describe_occupant(world, corner + Offset{x, y}, team_of(slot), window[y][x]);
    }
  }
}

Status status_of(const World& world, int slot) {
  const auto narrow = [](int value) { return static_cast<int16_t>(value); };
  const Villager& villager = world.villagers()[slot];
  const Building& home = world.house_building(team_of(slot), Kind::kAssembler);
  return {.items = villager.items,
          .hp = narrow(villager.dead ? 0 : villager.hp),
          .facing = villager.facing,
          .x = narrow(villager.cell.x()),
          .y = narrow(villager.cell.y()),
          .home_x = narrow(home.cell.x()),
          .home_y = narrow(home.cell.y()),
          .hearts = narrow(home.hearts),
          .ticks_left = narrow(world.max_ticks() - world.tick())};
}

}  // namespace

void observe(const World& world, std::span<Window> windows, std::span<Status> statuses) {
  for (int slot = 0; slot < world.agents(); ++slot) {
    fill_window(world, slot, windows[slot]);
    statuses[slot] = status_of(world, slot);
  }
}

}  // namespace cogas::tribal_village
