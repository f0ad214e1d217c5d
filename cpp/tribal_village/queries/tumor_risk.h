// The chance of a tumor on each cell, for a seat whose forecast of them may be wrong.
#pragma once
#include <vector>

#include "tribal_village/world/plane.h"

namespace cogas::tribal_village {

// Tumors spread from each spawner as random walks do: in a bell curve that widens with time.
struct Spread {
  double rate = 0;      // New tumors in a tick, for each spawner.
  double variance = 0;  // What the curve's variance along each axis gains in a tick.
  double frost = 0;     // The cells that one tumor freezes.
};

// Adds up the tumors that are expected on each block of the map, less those that a villager's blows have ruled out.
// Every cell must be in the field.
class TumorRisk {
 public:
  TumorRisk() = default;
  TumorRisk(std::vector<Cell> spawners, Spread spread) : spawners_(std::move(spawners)), spread_(spread) {}

  float suspicion = 0;  // The chance that tumors grow unforeseen at all. It scales every answer.

  void advance_to(int tick);

  [[nodiscard]] float density(Cell cell) const { return suspicion * std::min(kDensest, expected(cell)); }
  [[nodiscard]] float frost(Cell cell) const;  // The chance that it is frozen.
  [[nodiscard]] float chance(Cell cell) const {
    return suspicion * std::clamp(expected(cell + drift_) - cleared_[cell + drift_], 0.0F, kDensest);
  }
  void clear(Cell cell) { cleared_[cell + drift_] = expected(cell + drift_); }

  // The villager now believes that it is so far from where it thought. Its latest blows still fell round itself, so
  // what they cleared moves with it, until a reward proves its cell.
  void shift(Offset jump);
  void anchor() { drift_ = {}; }

 private:
  static constexpr int kBlock = 8;
  static constexpr int kRows = kHeight / kBlock;
  static constexpr int kColumns = kWidth / kBlock + 1;
  static constexpr int kPeriod = 16;       // Ticks between updates of the curves.
  static constexpr float kDensest = 0.3F;  // Tumors never land side by side.
  using Blocks = std::array<float, static_cast<size_t>(kColumns) * kRows>;

  [[nodiscard]] float expected(Cell cell) const {
    const int block = cell.x() / kBlock * kRows + cell.y() / kBlock;
    return born_[block] + rates_[block] * static_cast<float>(tick_ - updated_);
  }

  std::vector<Cell> spawners_;
  Spread spread_;
  int tick_ = 0;
  int updated_ = -kPeriod;
  Blocks born_{};   // Tumors per cell, up to the last update,
  Blocks rates_{};  // and on each tick since.
  Offset drift_;
  Plane<float> cleared_{0};  // How many were expected when the cell was last clear.
};

}  // namespace cogas::tribal_village
