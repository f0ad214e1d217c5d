#pragma once
#include <memory>
#include <span>
#include <vector>

#include "tribal_village/colour.h"

namespace cogas::tribal_village {

// The colours of the ground. They matter only where a cell freezes, and cells never affect each other, so a tick just
// records what tints them, and a cell's colour is worked out from that history when somebody asks.
// Water is never tinted; that is left to the caller. Not for two threads at once, even when const.
class Tints {
 public:
  // How far the history of one cell has been played.
  struct Shade {
    Cell cell;
    int16_t tick = 0;
    uint32_t changes = 0;  // How many have been taken in.
    Colour colour{};
    Colour base{};
    Pull pull{};  // Of the tumors and lanterns.
  };

  void add_house(Cell centre) { houses_.push_back(centre); }  // In team order, before anything is asked.
  void add_source(Cell cell, Source source, int count);       // A negative count takes it away.
  void reset(Cell cell) { add_change(cell, kReset, 0); }      // Back to bare ground, in a house too.
  void end_tick(std::span<const Villager> villagers);

  [[nodiscard]] bool frozen(Cell cell) const { return may_freeze(cell) && is_frozen(colour(cell)); }
  [[nodiscard]] Colour colour(Cell cell) const;

  // For a caller that follows more cells than colour() remembers.
  [[nodiscard]] Shade first_shade(Cell cell) const;
  void catch_up(Shade& shade) const;

 private:
  // A tumor or lantern that came or went, or a reset. The changes in a block form a chain from the newest.
  struct Change {
    Cell cell;
    int16_t tick;  // It applies before the update of the tick after this one.
    Source source;
    int8_t count;
    uint32_t older;
  };
  static constexpr Source kReset = 0xFF;

  // Where the villagers stood between two fades. Copies of a world share the finished stretches.
  struct Stretch {
    using Coordinates = std::array<uint8_t, kMaxVillagers>;
    using Row = std::array<Cell, kMaxVillagers>;
    std::array<Row, kFadePeriod> cells;
    Coordinates west, east, north, south;  // A box round the cells that each villager has tinted.

    Stretch() { empty_boxes(); }
    void empty_boxes();
    void widen_boxes(const Row& row);
    [[nodiscard]] uint64_t visitors(Cell cell) const;  // One bit for each slot whose box holds the cell.
  };

  // The 5 x 5 cells whose things tint a cell meet exactly four blocks.
  static constexpr int kBlockSide = 2 * kTintRadius;
  static constexpr int kBlockColumn = Cell::kColumnSize / kBlockSide;
  static constexpr int kBlocks = kWidth / kBlockSide * kBlockColumn;
  static int block_of(Cell cell) { return cell.x() / kBlockSide * kBlockColumn + cell.y() / kBlockSide; }
  static std::array<int, 4> blocks_around(Cell cell);

  void add_change(Cell cell, Source source, int count);
  [[nodiscard]] bool may_freeze(Cell cell) const;
  void find_changes(const Shade& shade) const;
  void play(Shade& shade, int until) const;

  int tick_ = 0;
  std::vector<Cell> houses_;
  std::vector<Change> changes_;
  std::array<uint32_t, kBlocks> newest_change_{};  // Changes are counted from 1.
  std::array<uint8_t, kBlocks> chills_{};          // The ways in which anything ever in the block pulls towards frost.
  std::vector<std::shared_ptr<const Stretch>> past_;
  Stretch present_;

  mutable std::array<Shade, 256> remembered_{};
  mutable std::vector<uint32_t> found_;
};

}  // namespace cogas::tribal_village
