#include "tribal_village/world/observation.h"

namespace cogas::tribal_village {
namespace {

constexpr uint8_t kFrozenBuilding = 255;
constexpr uint8_t kOwn = 1;
constexpr uint8_t kRival = 2;

// How each occupant is shown in one tick, on empty terrain.
class Legend {
 public:
  // Whatever belongs to a team starts as a rival's.
  explicit Legend(const World& world) {
    show(Occupant::wall(), Kind::kWall, 0);
    show(Occupant::spawner(), Kind::kSpawner, 0);
    show(Occupant::inert_tumor(), Kind::kTumor, 0);
    show(Occupant::active_tumor(), Kind::kTumor, 1);
    for (int slot = 0; slot < world.agents(); ++slot) {
      show(Occupant::villager(slot), Kind::kVillager, world.villagers()[slot].hp);
    }
    for (int index = 0; const Building& each : world.buildings()) {
      show(Occupant::building(index++), each.kind, world.frozen(each.cell) ? kFrozenBuilding : world.cooldown(each));
    }
    for (int team = 0; team < world.teams(); ++team) {
      show(Occupant::lantern(team), Kind::kLantern, 0);
      set_side(team, kRival);
    }
  }

  void set_side(int team, uint8_t side) {
    constexpr int kBuildings = kHouseBuildings.size();
    cells_[Occupant::lantern(team).code()].side = side;
    for (int i = 0; i < kTeamSize; ++i) {
      cells_[Occupant::villager(team * kTeamSize + i).code()].side = side;
    }
    for (int i = 0; i < kBuildings; ++i) {
      cells_[Occupant::building(team * kBuildings + i).code()].side = side;
    }
  }

  // As one word, so that a cell takes one store.
  [[nodiscard]] uint32_t word(Occupant occupant, Terrain terrain) const {
    return std::bit_cast<uint32_t>(cells_[occupant.code()]) | static_cast<uint32_t>(terrain);
  }

 private:
  void show(Occupant occupant, Kind kind, int detail) {
    cells_[occupant.code()].thing = static_cast<uint8_t>(static_cast<int>(kind) + 1);
    cells_[occupant.code()].detail = static_cast<uint8_t>(detail);
  }

  std::array<WindowCell, 256> cells_{};
};

void fill_window(const Board& board, Cell centre, const Legend& legend, Window& window) {
  for (int x = 0; x < kWindowSide; ++x) {
    const Cell top = centre + Offset{x - kWindowRadius, -kWindowRadius};
    const Occupant* occupants = board.occupants().column(top);
    const Terrain* terrains = board.terrains().column(top);
    for (int y = 0; y < kWindowSide; ++y) {
      const uint32_t word = legend.word(occupants[y], terrains[y]);
      std::memcpy(&window[y][x], &word, sizeof word);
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
  Legend legend(world);
  for (int team = 0; team < world.teams(); ++team) {
    legend.set_side(team, kOwn);
    for (int slot = team * kTeamSize; slot < (team + 1) * kTeamSize; ++slot) {
      fill_window(world.board(), world.villagers()[slot].cell, legend, windows[slot]);
      statuses[slot] = status_of(world, slot);
    }
    legend.set_side(team, kRival);
  }
}

}  // namespace cogas::tribal_village
