#pragma once
#include <memory>
#include <span>
#include <vector>

#include "tribal_village/world/plane.h"
#include "tribal_village/world/stretch.h"

namespace cogas::tribal_village {

// The colours of the ground. They matter only where a cell freezes, and cells never affect each other, so a tick just
// records what tints them, and a cell's colour is worked out from that history when somebody asks.
// Water is never tinted; that is left to the caller. Not for two threads at once, even when const.
class Tints {
 public:
  void add_house(Cell centre) { houses_.push_back(centre); }  // In team order, before anything is asked.
  void add_tumor(Cell cell, int count);  // Turning inert adds one more, and a negative count takes it away.
  void add_lantern(Cell cell, int team);
  void move_lantern(Cell from, Cell to, int team);
  void reset(Cell cell) { present_.reset(cell); }  // Back to bare ground, in a house too.
  void end_tick(std::span<const Villager> villagers);

  [[nodiscard]] bool may_freeze(Cell cell) const;  // A quick test that rules out most of the map.
  [[nodiscard]] Colour colour(Cell cell) const;
  void expect_many() const;  // Keeps the shade of every cell that is asked about from now on.

 private:
  static constexpr int kBlockColumn = kHeight / kBlockSide;
  static int block_of(Cell cell) { return cell.x() / kBlockSide * kBlockColumn + cell.y() / kBlockSide; }

  // A shade for every cell, once more cells are being asked about than `recent_` holds. It takes a megabyte, so a copy
  // of the world starts without it.
  struct Archive {
    Archive() = default;
    Archive(const Archive&) {}
    Archive& operator=(const Archive& other);

    int misses = 0;
    std::vector<Shade> shades;
  };

  Shade& shade_of(Cell cell) const;

  std::vector<Cell> houses_;
  std::vector<std::shared_ptr<const Stretch>> past_;  // Shared by the copies of a world.
  Stretch present_;
  std::array<uint8_t, kWidth / kBlockSide * kBlockColumn> chills_{};  // How villagers and lanterns pulled to frost.
  BitPlane ever_tumor_;

  mutable std::array<std::array<Shade, 4>, 64> recent_;  // A cell has its place in one row, which is kept newest first.
  mutable Archive archive_;
};

}  // namespace cogas::tribal_village
