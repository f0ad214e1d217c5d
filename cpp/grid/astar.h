#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "grid/grid.h"

namespace cogas::grid {

// Cheapest paths over costs that may change between calls. For walls that stay put, Pathfinder is faster.
class AStar {
 public:
  static constexpr int kNoBudget = std::numeric_limits<int>::max();

  explicit AStar(Shape shape, Neighbours neighbours = Neighbours::kFour);

  // A cheapest path from `start` to the nearest of `goals`, with both ends; empty if none costs `budget` or less.
  // A path costs the sum of its cells after the start. The start may be blocked. So may a goal, like a building to walk
  // up to: it then costs 1. Throws std::invalid_argument for costs of another shape or a cell off the grid.
  std::vector<Cell> path(const Costs& costs, Cell start, std::span<const Cell> goals, int budget = kNoBudget);

 private:
  static constexpr int kBuckets = 512;  // More than a step can add to an estimate: 255 in cost and 255 in what remains.

  struct Node {
    std::uint32_t search = 0;  // The other fields count only if this is the number of the present search.
    int cost = 0;
    std::uint8_t step = 0;  // The one of kSteps that led here.
    bool goal = false;
    bool closed = false;
  };

  // The rectangle round the goals. The distance to it is the search's estimate of what remains.
  struct Box {
    Cell low;
    Cell high;
  };

  void begin(const Costs& costs, Cell start, std::span<const Cell> goals);
  Node& node(Cell cell);
  [[nodiscard]] int least_cost_to_box(Cell cell) const;
  int expand(const Costs& costs, Cell cell, int budget);
  [[nodiscard]] std::vector<Cell> trace(Cell start, Cell goal) const;

  Neighbours neighbours_;
  Grid<Node> nodes_;
  std::uint32_t search_ = 0;
  Box box_;
  int cheapest_ = 1;                        // The least cost of any cell.
  std::vector<std::vector<Cell>> buckets_;  // Open cells by estimate, modulo kBuckets.
};

}  // namespace cogas::grid
