// The game's built-in villagers: four Lighters, a Hunter and a Farmer in each team.
#pragma once
#include <span>

#include "tribal_village/world/stock_sight.h"

namespace cogas::tribal_village {

// What one stock villager keeps between decisions, through death too.
struct StockMemory {
  // The search spiral. A search looks from `probe` first, which only a failed search moves.
  int arcs = 0;
  int steps = 0;
  Cell base;
  Cell probe;

  // Noticing that it is stuck, and getting away.
  Cell last;
  std::array<Cell, 4> history;  // Newest first.
  int history_length = 0;
  int stuck = 0;
  int escape_left = 0;  // Positive while it escapes.
  Direction escape_direction = kNorth;

  Looks<TerrainLook> water{TerrainLook(Terrain::kWater)};
  Looks<TerrainLook> wheat{TerrainLook(Terrain::kWheat)};
  Looks<TerrainLook> tree{TerrainLook(Terrain::kTree)};
  Looks<HouseLook> loom{HouseLook(Kind::kLoom)};
  Looks<HouseLook> forge{HouseLook(Kind::kForge)};
  Looks<TumorLook> tumor;
};

// One controller decides for every villager of a world, from one generator. Copy it along with that world.
class StockVillagers {
 public:
  explicit StockVillagers(int seed) : random_(seed) {}

  // Writes one action for each villager. Deciding draws and changes memory, so ask at most once in a tick.
  void decide(const World& world, std::span<Action> actions);

 private:
  Random random_;
  bool started_ = false;
  std::array<StockMemory, kMaxVillagers> memories_;
};

}  // namespace cogas::tribal_village
