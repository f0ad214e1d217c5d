#pragma once

#include "cogs_vs_clips/world/rules.h"
#include "grid/grid.h"

namespace cogas::cogs_vs_clips {

// Whose ground each cell is: as last seen, or as the known sources make it if one nearby has changed since.
class Territory {
 public:
  Territory();  // With the hub and the ships as its sources.

  void change_owner(Cell junction, Owner before, Owner after);
  void see(Cell cell, Ground ground) { ground_[cell] = ground; }

  [[nodiscard]] const grid::Grid<Ground>& ground() const { return ground_; }

 private:
  void add_source(Cell source, int strength, int weight);

  grid::Grid<int> balance_;  // The Cogs' influence less the Clips'.
  grid::Grid<Ground> ground_;
};

}  // namespace cogas::cogs_vs_clips
