#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "bindings/cells.h"
#include "cogs_vs_clips/queries/memory.h"
#include "cogs_vs_clips/queries/navigator.h"
#include "cogs_vs_clips/queries/tokens.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings {
namespace {

using namespace cogs_vs_clips;

// Codes cross as plain integers, which rules.py names.
template <typename T>
int code_at(const grid::Grid<T>& values, Cell cell) {
  values.shape().check(cell);
  return static_cast<int>(values[cell]);
}

template <typename Record, typename Test>
std::vector<Cell> cells_where(const std::vector<Record>& records, Test test) {
  std::vector<Cell> cells;
  for (const Record& record : records) {
    if (test(record)) {
      cells.push_back(record.cell);
    }
  }
  return cells;
}

void bind_records(py::module_& module) {
  py::class_<Cog>(module, "Cog", "A cog as it was last seen.")
      .def_readonly("slot", &Cog::slot)
      .def_readonly("cell", &Cog::cell)
      .def_readonly("hp", &Cog::hp)
      .def_readonly("hearts", &Cog::hearts)
      .def_property_readonly("rig", [](const Cog& self) { return static_cast<int>(self.rig); })
      .def_readonly("cargo", &Cog::cargo, "The amount of each element.")
      .def_property_readonly("load", &Cog::load, "All of its cargo.")
      .def_readonly("seen_at", &Cog::seen_at, "The step, or -1 if it has never been seen.")
      .def_readonly("moved_at", &Cog::moved_at, "The step on which it was first seen on this cell.");
  py::class_<Junction>(module, "Junction")
      .def_readonly("cell", &Junction::cell)
      .def_property_readonly(
          "owner", [](const Junction& self) { return static_cast<int>(self.owner); },
          "As last seen, or as an expected wave should have left it.")
      .def_property_readonly("seen_owner", [](const Junction& self) { return static_cast<int>(self.seen_owner); })
      .def_readonly("in_range", &Junction::in_range, "Whether what is known lets it be aligned.");
  py::class_<Extractor>(module, "Extractor")
      .def_readonly("cell", &Extractor::cell)
      .def_readonly("element", &Extractor::element)
      .def_readonly("amount", &Extractor::amount);
  py::class_<Haul, Extractor>(module, "Haul", "An extractor, with the distances to it and on to a depot.")
      .def_readonly("there", &Haul::there)
      .def_readonly("back", &Haul::back);
  py::class_<Lookout>(module, "Lookout", "A cell from which unseen ground comes into view.")
      .def_readonly("cell", &Lookout::cell)
      .def_readonly("distance", &Lookout::distance)
      .def_readonly("gain", &Lookout::gain, "The summed interest of the cells it shows that could hold a junction.");
}

void bind_decoder(py::module_& module) {
  py::class_<Decoder>(module, "Decoder", "Reads tokens by the tables of a server's config frame.")
      .def(py::init([](std::map<std::string, int> features, std::vector<std::string> tags, Cell centre,
                       int global_location, int empty_location) {
             return Decoder({std::move(features), std::move(tags), centre, global_location, empty_location});
           }),
           "features"_a, "tags"_a, "centre"_a, "global_location"_a, "empty_location"_a);
}

void bind_memory(py::module_& module) {
  py::class_<Memory>(module, "Memory", "All that one cog has seen. Whatever it returns is a copy.")
      .def(py::init<>())
      .def(
          "see",
          [](Memory& self, const Decoder& decoder, const py::bytes& tokens, int slot, int step) {
            const std::string_view text(tokens);
            return self.see(decoder, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}, slot, step);
          },
          "decoder"_a, "tokens"_a, "slot"_a, "step"_a,
          "Takes in an observation. True if a junction or extractor was found, changed or went, or if the cog's own "
          "rig, hearts or cargo changed.")
      .def("expect_wave", &Memory::expect_wave, "Applies a wave to the junctions, before the step on which it shows.")
      .def("next_victims", &Memory::next_victims, "For each ship, the known junction that it would scramble next.")
      .def_property_readonly("step", &Memory::step)
      .def_property_readonly("cell", [](const Memory& self) { return self.me().cell; })
      .def_property_readonly("hp", [](const Memory& self) { return self.me().hp; })
      .def_property_readonly("hearts", [](const Memory& self) { return self.me().hearts; })
      .def_property_readonly("rig", [](const Memory& self) { return static_cast<int>(self.me().rig); })
      .def_property_readonly("load", [](const Memory& self) { return self.me().load(); })
      .def_property_readonly("slot", [](const Memory& self) { return self.me().slot; })
      .def_property_readonly("ground", [](const Memory& self) { return code_at(self.ground(), self.me().cell); })
      .def_property_readonly("stock", &Memory::stock, "The hub's amount of each element.")
      .def_property_readonly("hub_hearts", &Memory::hub_hearts, "The hub's stored hearts, as last seen.")
      .def_property_readonly("succeeded", &Memory::succeeded, "The last action was a step or an accepted bump.")
      .def_property_readonly("junction_changes", &Memory::junction_changes, "Rises whenever `junctions()` changes.")
      .def("cogs", &Memory::cogs, py::return_value_policy::copy, "Every cog by slot, this one included.")
      .def("junctions", &Memory::junctions, py::return_value_policy::copy, "In the order in which they were found.")
      .def("extractors", &Memory::extractors, py::return_value_policy::copy)
      .def(
          "junction_cells",
          [](const Memory& self, int owner) {
            return cells_where(self.junctions(),
                               [&](const Junction& each) { return static_cast<int>(each.owner) == owner; });
          },
          "owner"_a)
      .def("junctions_out_of_range",
           [](const Memory& self) {
             return cells_where(self.junctions(), [](const Junction& each) { return !each.in_range; });
           })
      .def(
          "unseen_since",
          [](const Memory& self, int step) {
            return cells_where(self.junctions(),
                               [&](const Junction& each) { return self.seen_at()[each.cell] < step; });
          },
          "step"_a, "The cells of the junctions that were last seen before a step.")
      .def(
          "mines",
          [](const Memory& self, int element) {
            return cells_where(self.extractors(), [&](const Extractor& each) { return each.element == element; });
          },
          "element"_a, "The cells of an element's extractors.")
      .def(
          "station",
          [](const Memory& self, int rig) {
            if (rig < static_cast<int>(Rig::kAligner) || rig > static_cast<int>(Rig::kScout)) {
              throw py::value_error("a rig is 1 to 4, not " + std::to_string(rig));
            }
            return self.station(static_cast<Rig>(rig));
          },
          "rig"_a, "Where a rig is to be had.")
      .def(
          "kind_at", [](const Memory& self, Cell cell) { return code_at(self.kinds(), cell); }, "cell"_a)
      .def(
          "ground_at", [](const Memory& self, Cell cell) { return code_at(self.ground(), cell); }, "cell"_a)
      .def(
          "seen_at", [](const Memory& self, Cell cell) { return code_at(self.seen_at(), cell); }, "cell"_a,
          "The step on which a cell was last in view, or -1.")
      .def(
          "prospects", [](const Memory& self) { return copy_of(self.prospects()); },
          "uint8[98, 98]: 1 for each unseen cell that could hold a junction.");
}

// Actions are 0 to wait, then a move in each direction of kSteps.
std::optional<int> first_action(std::span<const Cell> route) {
  if (route.size() < 2) {
    return route.empty() ? std::nullopt : std::optional(0);
  }
  return 1 + static_cast<int>(std::ranges::find(grid::kSteps, route[1] - route[0]) - grid::kSteps.begin());
}

void bind_navigator(py::module_& module) {
  using Cells = const std::vector<Cell>&;
  py::class_<Navigator>(module, "Navigator",
                        "Routes, distances and HP for the cog of a memory. A goal is a cell to stand on or a thing to "
                        "bump. The tolls are the cost of a step on each kind of ground, and what an unseen cell or a "
                        "cog in the way adds. Distances are costs, counted in steps on friendly ground.")
      .def(py::init([](const Memory& memory, int friendly, int neutral, int hostile, int unknown, int occupied) {
             return Navigator(memory, {friendly, neutral, hostile, unknown, occupied});
           }),
           py::keep_alive<1, 2>(), "memory"_a, "friendly"_a = 4, "neutral"_a = 4, "hostile"_a = 6, "unknown"_a = 1,
           "occupied"_a = 5)
      .def(
          "step", [](Navigator& self, Cells goals) { return first_action(self.route(goals)); }, "goals"_a,
          "The first action of `route`; 0 on a goal, and None if there is no way.")
      .def(
          "route",
          [](Navigator& self, Cells goals) {
            const auto cells = self.route(goals);
            return std::vector(cells.begin(), cells.end());
          },
          "goals"_a, "The cheapest route to any of the goals, from the cog's own cell on. Empty if there is none.")
      .def(
          "route_hp", [](Navigator& self, Cells goals) { return self.spare_hp(self.route(goals), true); }, "goals"_a,
          "As `spare_hp`, along `route`.")
      .def("distance", &Navigator::distance, "goal"_a, "To a cell, or to beside a thing. None if there is no way.")
      .def("spare_hp", py::overload_cast<Cell, bool>(&Navigator::spare_hp), "goal"_a, "and_back"_a = true,
           "The HP left after going to the goal and back to friendly ground; 0 or less if the rig would be lost.")
      .def("refuge", &Navigator::refuge, "The friendly cell that costs the least HP to reach.")
      .def(
          "hauls", [](Navigator& self, Cells depots, int reach) { return self.hauls(depots, reach); }, "depots"_a,
          "reach"_a, "The known extractors within `reach` both of the cog and of a depot.")
      .def(
          "lookout",
          [](Navigator& self, const Array<std::uint8_t>& interest, double overhead, int margin) {
            return self.lookout(bytes_of(interest, "interest"), overhead, margin);
          },
          "interest"_a, "overhead"_a, "margin"_a,
          "The lookout with the most gain per `distance + overhead` that leaves `margin` HP to spare. `interest` is "
          "uint8[98, 98].");
}

}  // namespace

void bind_cogs_vs_clips(py::module_& core) {
  py::module_ module = core.def_submodule("cogs_vs_clips", "What a cog has seen, and its ways through it.");
  bind_records(module);
  bind_decoder(module);
  bind_memory(module);
  bind_navigator(module);
}

}  // namespace cogas::bindings
