#pragma once
#include <span>
#include <vector>

#include "tribal_village/world/colour.h"

namespace cogas::tribal_village {

// One cell's colour, as far as its history has been played.
struct Shade {
  Pull pull;  // Of the tumors and lanterns in reach.
  Colour colour = kGroundColour;
  Colour base = kGroundColour;
  Cell cell{-1, 0};
  int16_t tick = 0;
  uint32_t changes = 0;  // How many of its present stretch's have been taken in.
};

// The map is cut into blocks of 4 x 4 cells, so that the 5 x 5 from which a cell is tinted meet exactly four.
inline constexpr int kBlockSide = 2 * kTintRadius;

// A cell in each of those four blocks. Sources stand in the field, so along the map's edge the four may lie further in.
inline std::array<Cell, 4> reach_corners(Cell cell) {
  const Cell first(std::clamp(cell.x(), kBorder, kLastFieldX) - kTintRadius,
                   std::clamp(cell.y(), kBorder, kLastFieldY) - kTintRadius);
  return {first, first + Offset{0, kBlockSide}, first + Offset{kBlockSide, 0}, first + Offset{kBlockSide, kBlockSide}};
}

// All that tints the ground between two fades. Its rows are its ticks.
class Stretch {
 public:
  Stretch() { clear(); }
  void clear();

  // These apply before the next row.
  void add_source(Cell cell, Source source, int count) {
    uint32_t& newest = newest_[bucket_of(cell)];
    changes_.push_back({cell, source, static_cast<int8_t>(count), static_cast<uint8_t>(rows_), newest});
    newest = static_cast<uint32_t>(changes_.size());
  }
  void reset(Cell cell) { add_source(cell, kTumorSource, kReset); }

  void add_row(std::span<const Villager> villagers);
  [[nodiscard]] bool full() const { return rows_ == kFadePeriod; }

  // Takes a shade that stands within this stretch to its end, through the fade if it is full.
  void play(Shade& shade) const;

 private:
  // A tumor or lantern that came or went, or a reset. Those in one bucket of blocks form a chain from the newest.
  struct Change {
    Cell cell;
    Source source;
    int8_t count;
    uint8_t row;
    uint32_t older;  // Changes are counted from 1.
  };
  static constexpr int kReset = 0;  // In place of a count.
  static constexpr int kBucketSide = 16;
  static int bucket_of(Cell cell) {
    return cell.x() / kBlockSide % kBucketSide * kBucketSide + cell.y() / kBlockSide % kBucketSide;
  }

  [[nodiscard]] uint64_t visitors(Cell cell) const;

  int rows_ = 0;
  std::array<std::array<Cell, kMaxVillagers>, kFadePeriod> cells_;  // Where each villager stood.
  std::array<uint8_t, kMaxVillagers> west_, east_, north_, south_;  // A box round the cells that each has tinted.
  std::vector<Change> changes_;
  std::array<uint32_t, kBucketSide * kBucketSide> newest_;
};

}  // namespace cogas::tribal_village
