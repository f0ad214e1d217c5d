#pragma once

#include <algorithm>
#include <span>

#include "cogs_vs_clips/queries/records.h"
#include "grid/grid.h"

namespace cogas::cogs_vs_clips {

// Whose ground each cell is: as last seen, or as the known sources make it if one nearby has changed since.
class Territory {
 public:
  Territory(const Rules& rules, Cell hub);  // With the hubs and the ships as its sources.

  void change_owner(Cell junction, Owner before, Owner after);
  void see(Cell first, std::span<const Ground> row) { std::ranges::copy(row, &ground_[first]); }

  [[nodiscard]] const grid::Grid<Ground>& ground() const { return ground_; }

 private:
  void add_source(Cell source, int strength, int weight);

  grid::Grid<int> balance_;  // The Cogs' influence less that of all others, which are taken for one side.
  grid::Grid<Ground> ground_;
};

}  // namespace cogas::cogs_vs_clips
