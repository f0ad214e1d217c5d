// What a stock villager looks for. It sees the true state of the whole map.
#pragma once
#include <optional>

#include "tribal_village/world/world.h"

namespace cogas::tribal_village {

// Each kind of look finds the nearest of something to a centre. It keeps its answer for as long as that must hold,
// because a villager asks from the same centre tick after tick.
class TerrainLook {
 public:
  explicit TerrainLook(Terrain terrain) : terrain_(terrain) {}

  std::optional<Cell> from(Cell centre, const World& world) {
    const Board& board = world.board();
    if (centre != centre_ || additions_ != board.additions_of(terrain_) ||
        (found_ && board.terrain(*found_) != terrain_)) {
      look(centre, board);
    }
    return found_;
  }

 private:
  void look(Cell centre, const Board& board);

  Terrain terrain_;
  Cell centre_;
  int additions_ = 0;
  std::optional<Cell> found_;
};

class HouseLook {
 public:
  explicit HouseLook(Kind kind) : kind_(kind) {}

  std::optional<Cell> from(Cell centre, const World& world) {
    if (centre != centre_) {
      look(centre, world);
    }
    return found_;
  }

 private:
  void look(Cell centre, const World& world);

  Kind kind_;
  Cell centre_;
  std::optional<Cell> found_;
};

class TumorLook {
 public:
  std::optional<Cell> from(Cell centre, const World& world);

 private:
  Cell centre_;
  int removals_ = 0;
  int things_ = 0;
  std::optional<Cell> found_;
};

// A villager looks from two centres: its probe, which seldom moves, and its base, which follows it.
template <class Look>
struct Looks {
  Look from_probe;
  Look from_base = from_probe;
};

// The lowest-ranked spear thrust that reaches this offset, if any does.
std::optional<Direction> spear_direction(Offset offset);

// Where the villager would strike: at a tumor, else a spawner, else a living rival.
std::optional<Direction> choose_attack(const World& world, int slot);

// The first lantern in the list among those beside a cell, of which there must be one.
Direction first_lantern_beside(const World& world, Cell cell);

// Vacant fertile cells near a Farmer.
struct Plots {
  int count = 0;
  Cell nearest;
};
Plots survey_plots(const World& world, Cell farmer);
std::optional<Cell> nearest_bare_ground(const World& world, Cell farmer);

// Where the nearest teammate without bread is, or died.
std::optional<Cell> nearest_hungry_mate(const World& world, int slot);

}  // namespace cogas::tribal_village
