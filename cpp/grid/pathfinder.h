#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/grid.h"

namespace cogas::grid {

// Shortest 4-connected paths among walls that stay put. Building one takes as long as some twenty distance fields. That
// buys A* a far better estimate than the Manhattan distance (Goldberg and Harrelson's landmarks), and an instant answer
// where there is no way.
class Pathfinder {
 public:
  // Any cell that is not kBlocked is floor, whatever its cost.
  explicit Pathfinder(const Costs& floor);

  [[nodiscard]] const Costs& floor() const { return floor_; }

  // A shortest path with both ends, valid until the next call. Empty if there is none, as when an end is a wall.
  // Throws std::invalid_argument for a cell off the grid.
  std::span<const Cell> path(Cell start, Cell goal);

 private:
  // A cell's readings each change by exactly 1 with every step, so two cells are at least as far apart as any pair of
  // their readings. The first two are row + col and row - col, which give the Manhattan distance; the other six are
  // distances from landmarks. Four readings of 16 bits are packed into each word.
  using Readings = std::array<std::uint64_t, 2>;

  struct Entry {
    int index;
    std::uint16_t left;  // The estimate of the steps that remain.
    std::uint16_t mark;  // What the cell's mark will be.
  };

  Cell label_regions();
  void take_readings(Cell seed);
  std::span<const int> search(int from, int to);

  Costs floor_;
  Grid<int> regions_;  // Equal for cells that a path joins; 0 for walls.
  Grid<Readings> readings_;
  Costs marks_;  // kBlocked, kUnvisited, or kVisited plus the step that led to the cell.
  std::vector<int> visited_;
  std::vector<Entry> open_;
  std::vector<Cell> path_;
};

}  // namespace cogas::grid
