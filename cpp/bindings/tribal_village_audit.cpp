#include <pybind11/stl.h>

#include "bindings/tribal_village.h"
#include "tribal_village/queries/trace.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings {

void bind_audit(py::module_& module) {
  using namespace tribal_village;
  module.def(
      "trace",
      [](LockedMirror& mirror, const Array<Action>& tape) {
        return mirror.with([&](Mirror& m) {
          const int agents = m.world().agents();
          const auto rows = trace(m, values_of(tape, "tape", {kAnyLength, agents}));
          Array<int16_t> array({std::ssize(rows) / agents, py::ssize_t{agents}, std::ssize(TraceRow{})});
          int16_t* next = array.mutable_data();
          for (const TraceRow& row : rows) {
            next = std::ranges::copy(row, next).out;
          }
          return array;
        });
      },
      "mirror"_a, "tape"_a,
      "Plays uint8[ticks, agents] until the game ends. Returns int16[ticks played, agents, 4]: after each tick, the "
      "cell as y * 196 + x, and whether it is dead, has failed and is on frost.");
  module.def(
      "territory",
      [](LockedMirror& mirror, int reach) {
        return mirror.with([&](Mirror& m) { return territory(m.world(), reach); });
      },
      "mirror"_a, "reach"_a, "For each team, the cells within `reach` of one of its lanterns, diagonals included.");
  module.def(
      "frozen_at",
      [](LockedMirror& mirror, const Array<int64_t>& cells) {
        const auto indices = values_of(cells, "cells", {kAnyLength});
        Array<bool> frozen(std::ssize(indices));
        mirror.with([&](Mirror& m) {
          std::ranges::transform(indices, frozen.mutable_data(), [&](int64_t index) {
            const int cell = within("a cell", index, 0, kWidth * kHeight - 1);
            return m.world().frozen(Cell(cell % kWidth, cell / kWidth));
          });
        });
        return frozen;
      },
      "mirror"_a, "cells"_a, "Whether each cell, given as y * 196 + x, is frozen.");
}

}  // namespace cogas::bindings
