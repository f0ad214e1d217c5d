// The chance of a tumor on each cell, for a seat whose forecast of them may be wrong.
#pragma once
#include <vector>

#include "tribal_village/world/plane.h"

namespace cogas::tribal_village {

// Tumors spread from each spawner as random walks do: in a bell curve that widens with time.
struct Spread {
  double rate = 0;      // New tumors in a tick, for each spawner.
  double variance = 0;  // What the curve's variance along each axis gains in a tick.
};

// Adds up the tumors that are expected on each block of the map, and remembers when each cell was last known clear.
class TumorRisk {
 public:
  TumorRisk() = default;
  TumorRisk(std::vector<Cell> spawners, Spread spread) : spawners_(std::move(spawners)), spread_(spread) {}

  float suspicion = 0;  // The chance that tumors grow unforeseen at all. It scales every answer.

  void advance_to(int tick);
  void clear(Cell cell) { cleared_at_[cell] = expected_[block_of(cell)]; }

  [[nodiscard]] float density(Cell cell) const { return suspicion * expected_[block_of(cell)]; }  // If never cleared.
  [[nodiscard]] float chance(Cell cell) const {
    return std::min(kDensest, suspicion * (expected_[block_of(cell)] - cleared_at_[cell]));
  }

 private:
  static constexpr int kBlock = 8;
  static constexpr int kRows = kHeight / kBlock;
  static constexpr int kColumns = kWidth / kBlock + 1;
  static constexpr int kPeriod = 16;       // Ticks between updates.
  static constexpr float kDensest = 0.3F;  // Tumors never land side by side.
  static int block_of(Cell cell) { return cell.x() / kBlock * kRows + cell.y() / kBlock; }

  std::vector<Cell> spawners_;
  Spread spread_;
  int tick_ = 0;
  std::array<float, static_cast<size_t>(kColumns) * kRows> expected_{};  // Tumors so far, per cell.
  Plane<float> cleared_at_{0};                                           // That number when the cell was last clear.
};

}  // namespace cogas::tribal_village
