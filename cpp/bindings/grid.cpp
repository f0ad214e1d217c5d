#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>
#include <span>
#include <vector>

#include "bindings/cells.h"
#include "grid/astar.h"
#include "grid/distance_field.h"
#include "grid/pathfinder.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_grid {
namespace {

using grid::Cell;

struct Maze {
  grid::Pathfinder finder;
  grid::DistanceField field{finder.floor().shape()};
};

struct Router {
  grid::Costs costs;
  grid::Neighbours neighbours;
  grid::AStar search{costs.shape(), neighbours};
  grid::DistanceField field{costs.shape(), neighbours};
};

Maze make_maze(const Array<bool>& walls) {
  grid::Costs floor = bytes_of(walls, "walls");
  for (int row = 0; row < floor.shape().rows(); ++row) {
    for (std::uint8_t& cell : floor.row(row)) {
      cell = static_cast<std::uint8_t>(cell == 0);
    }
  }
  return {.finder = grid::Pathfinder(floor)};
}

std::optional<Array<int>> path_array(std::span<const Cell> cells) {
  if (cells.empty()) {
    return std::nullopt;
  }
  Array<int> array({static_cast<py::ssize_t>(cells.size()), py::ssize_t{2}});
  int* end = array.mutable_data();
  for (const Cell cell : cells) {
    *end++ = cell.row;
    *end++ = cell.col;
  }
  return array;
}

void bind_pathfinder(py::module_& module) {
  py::class_<Maze>(module, "Pathfinder", "Shortest 4-connected paths among fixed walls, given as bool[rows, cols].")
      .def(py::init(&make_maze), "walls"_a)
      .def(
          "path", [](Maze& self, Cell start, Cell goal) { return path_array(self.finder.path(start, goal)); },
          "start"_a, "goal"_a,
          "A shortest path as int32[n, 2], with both ends. None if there is none, as when an end is a wall.")
      .def(
          "distances",
          [](Maze& self, const std::vector<Cell>& goals) {
            self.field.spread(self.finder.floor(), goals);
            return copy_of(self.field.distances());
          },
          "goals"_a,
          "Steps to the nearest goal as int32[rows, cols], or -1 where there is no way. A goal may be a wall.");
}

void bind_router(py::module_& module) {
  py::class_<Router>(module, "Router",
                     "Cheapest paths over uint8[rows, cols]: the cost of a step onto each cell, or 0 where it is "
                     "blocked. A diagonal is a step like any other, and may cut a corner.")
      .def(py::init([](const Array<std::uint8_t>& costs, bool diagonals) {
             return Router{.costs = bytes_of(costs, "costs"),
                           .neighbours = diagonals ? grid::Neighbours::kEight : grid::Neighbours::kFour};
           }),
           "costs"_a, "diagonals"_a = false)
      .def(
          "path",
          [](Router& self, Cell start, const std::vector<Cell>& goals, std::optional<int> budget) {
            return path_array(self.search.path(self.costs, start, goals, budget.value_or(grid::AStar::kNoBudget)));
          },
          "start"_a, "goals"_a, "budget"_a = py::none(),
          "A cheapest path to any goal as int32[n, 2], with both ends; None if none is within the budget. The start "
          "costs nothing. A goal may be blocked, and then costs 1.")
      .def(
          "distances",
          [](Router& self, const std::vector<Cell>& sources) {
            self.field.spread(self.costs, sources);
            return copy_of(self.field.distances());
          },
          "sources"_a, "The cost from the nearest source as int32[rows, cols], or -1. A source may be blocked.");
}

}  // namespace

void bind_grid(py::module_& core) {
  py::module_ module = core.def_submodule("grid", "Paths and distance fields on grids.");
  bind_pathfinder(module);
  bind_router(module);
}

}  // namespace cogas::bindings::for_grid
