#include <pybind11/stl.h>
#include <pybind11/typing.h>

#include "bindings/tribal_village.h"
#include "tribal_village/queries/trace.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_tribal_village {

void bind_audit(py::module_& module) {
  using namespace tribal_village;
  module.def(
      "trace",
      [](LockedMirror& mirror, const Array<Action>& tape, int stride,
         int reach) -> py::typing::Dict<py::str, py::object> {
        const py::ssize_t agents = mirror.with([](Mirror& m) { return m.world().agents(); });
        const auto actions = values_of(tape, "tape", {kAnyLength, agents});
        const Trace found = mirror.without_gil([&](Mirror& m) { return trace(m, actions, stride, reach); });
        const auto rows = [](const auto& values, py::ssize_t width) {
          return copy_of(values.data(), {std::ssize(values) / width, width});
        };
        return py::dict("cells"_a = rows(found.cells, agents), "dead"_a = rows(found.dead, agents),
                        "failed"_a = rows(found.failed, agents), "on_frost"_a = rows(found.on_frost, agents),
                        "sampled"_a = found.sampled, "scores"_a = rows(found.scores, agents),
                        "lanterns"_a = rows(found.lanterns, agents / kTeamSize),
                        "territory"_a = rows(found.territory, agents / kTeamSize));
      },
      "mirror"_a, "tape"_a, "stride"_a, "reach"_a,
      "Plays uint8[ticks, agents] until the game ends, and returns what an audit needs of the states on the way.");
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

}  // namespace cogas::bindings::for_tribal_village
