#pragma once
#include <bit>
#include <optional>

#include "tribal_village/world/pieces.h"
#include "tribal_village/world/plane.h"
#include "tribal_village/world/random.h"

namespace cogas::tribal_village {

// Each cell's terrain and occupant. Everything outside the field, on the map or off it, is wall.
class Board {
 public:
  Board();

  [[nodiscard]] const Plane<Terrain>& terrains() const { return terrain_; }
  [[nodiscard]] const Plane<Occupant>& occupants() const { return occupants_; }
  [[nodiscard]] Terrain terrain(Cell cell) const { return terrain_[cell]; }
  [[nodiscard]] Occupant occupant(Cell cell) const { return occupants_[cell]; }
  [[nodiscard]] bool vacant(Cell cell) const { return occupants_[cell].is_nothing(); }  // Water is vacant too.
  [[nodiscard]] bool free(Cell cell) const { return vacant(cell) && terrain_[cell] != Terrain::kWater; }

  // The cells of a terrain other than kEmpty, and how often a cell has turned into it.
  [[nodiscard]] const BitPlane& cells_of(Terrain terrain) const { return cells_of_[static_cast<int>(terrain)]; }
  [[nodiscard]] int additions_of(Terrain terrain) const { return additions_of_[static_cast<int>(terrain)]; }

  // The first free cell within `radius` of `centre` but not on it, column after column.
  [[nodiscard]] std::optional<Cell> first_free_around(Cell centre, int radius) const;

  static constexpr int kTumorRange = 5;
  [[nodiscard]] int active_tumors_in_range(Cell centre) const;
  // Draws one of the free cells in range that have no tumor beside them. With none, there is no draw.
  [[nodiscard]] std::optional<Cell> pick_branch(Cell centre, Random& random) const;

  // Calls visit(offset) for each cell within `radius` of `centre`, but not on it, that holds what a blow can hit.
  template <class Visit>
  void for_each_target(Cell centre, int radius, Visit visit) const;

  void put(Cell cell, Occupant occupant) { occupants_[cell] = occupant; }
  void clear(Cell cell) { occupants_[cell] = Occupant::nothing(); }
  void set_terrain(Cell cell, Terrain terrain) {
    cells_of_[static_cast<int>(terrain_[cell])].assign(cell, false);
    cells_of_[static_cast<int>(terrain)].assign(cell, true);
    ++additions_of_[static_cast<int>(terrain)];
    terrain_[cell] = terrain;
  }

 private:
  Plane<Terrain> terrain_{Terrain::kEmpty};
  Plane<Occupant> occupants_{Occupant::wall()};
  std::array<BitPlane, kTerrains> cells_of_;
  std::array<int, kTerrains> additions_of_{};
};

template <class Visit>
void Board::for_each_target(Cell centre, int radius, Visit visit) const {
  static_assert(sizeof(Occupant) == 1);
  constexpr uint64_t kTargetBits = uint64_t{0x0101010101010101} * Occupant::kTargetBit;
  for (int dx = -radius; dx <= radius; ++dx) {
    for (int top = -radius; top <= radius; top += 8) {  // Eight cells at a time.
      uint64_t bytes = load_eight(occupants_.column(centre + Offset{dx, top}));
      bytes &= radius - top < 7 ? kTargetBits & lowest(8 * (radius - top + 1)) : kTargetBits;
      if (dx == 0 && top <= 0) {
        bytes &= ~(Occupant::kTargetBit * bit(8 * -top));
      }
      for (; bytes != 0; bytes &= bytes - 1) {
        visit(Offset{dx, top + std::countr_zero(bytes) / 8});
      }
    }
  }
}

}  // namespace cogas::tribal_village
