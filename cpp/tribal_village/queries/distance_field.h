#pragma once
#include "tribal_village/world/world.h"

namespace cogas::tribal_village {

// A fixed place, and the fewest steps to it from every cell, counting only what never moves: water, walls, buildings.
class DistanceField {
 public:
  static constexpr int kNoWay = 1000;

  DistanceField(const World& world, Cell cell);

  [[nodiscard]] Cell cell() const { return cell_; }
  [[nodiscard]] int steps(Cell from) const { return steps_[from]; }  // A building counts as a step too.

 private:
  Cell cell_;
  Plane<int16_t> steps_{kNoWay};
};

}  // namespace cogas::tribal_village
