#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "bindings/cells.h"
#include "cogs_vs_clips/queries/memory.h"
#include "cogs_vs_clips/queries/navigator.h"
#include "cogs_vs_clips/queries/nearest.h"
#include "cogs_vs_clips/queries/pilot.h"
#include "cogs_vs_clips/queries/reconcile.h"
#include "cogs_vs_clips/queries/tokens.h"
#include "cogs_vs_clips/queries/traffic.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_cogs_vs_clips {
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

Owner owner_of(int code) {
  if (code < 0 || code > static_cast<int>(Owner::kShared)) {
    throw py::value_error("an owner is 0 to 3, not " + std::to_string(code));
  }
  return static_cast<Owner>(code);
}

template <typename T>
void read_field(const py::object& record, const char* name, T& field) {
  try {
    field = record.attr(name).cast<T>();
  } catch (const py::cast_error&) {
    throw py::type_error(std::string(name) + " has the wrong type");
  }
}

Rules rules_of(const py::object& record) {
  Rules rules;
  read_field(record, "side", rules.side);
  read_field(record, "sight_squared", rules.sight_squared);
  read_field(record, "ticks", rules.ticks);
  read_field(record, "team_size", rules.team_size);
  read_field(record, "hubs", rules.hubs);
  read_field(record, "spawns", rules.spawns);
  read_field(record, "ships", rules.ships);
  read_field(record, "hub_range", rules.hub_range);
  read_field(record, "junction_range", rules.junction_range);
  read_field(record, "first_wave", rules.first_wave);
  read_field(record, "wave_period", rules.wave_period);
  read_field(record, "captures_first", rules.captures_first);
  read_field(record, "echoes_action", rules.echoes_action);
  read_field(record, "move_energy", rules.move_energy);
  read_field(record, "day_length", rules.day_length);
  read_field(record, "solar", rules.solar);
  read_field(record, "hp_caps", rules.hp_caps);
  read_field(record, "energy_caps", rules.energy_caps);
  read_field(record, "cargo_caps", rules.cargo_caps);
  read_field(record, "rig_costs", rules.rig_costs);
  return rules;
}

Layout layout_of(const py::object& record) {
  Layout layout{
      .kinds = bytes_of(Array<std::uint8_t>(record.attr("kinds")), "kinds"), .junctions = {}, .extractors = {}};
  std::vector<std::pair<Cell, bool>> junctions;
  std::vector<std::tuple<Cell, int, int>> extractors;
  read_field(record, "junctions", junctions);
  read_field(record, "extractors", extractors);
  read_field(record, "stations", layout.stations);
  for (const auto& [cell, located] : junctions) {
    layout.junctions.push_back({.cell = cell, .located = located});
  }
  for (const auto& [cell, element, amount] : extractors) {
    layout.extractors.push_back({cell, element, amount});
  }
  return layout;
}

void bind_records(py::module_& module) {
  py::class_<Cog>(module, "Cog", "A cog as it was last seen.")
      .def_readonly("slot", &Cog::slot)
      .def_readonly("cell", &Cog::cell)
      .def_readonly("hp", &Cog::hp)
      .def_readonly("energy", &Cog::energy)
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
          "As last seen, or as a wave or the score since then suggests.")
      .def_property_readonly("seen_owner", [](const Junction& self) { return static_cast<int>(self.seen_owner); })
      .def_readonly("in_range", &Junction::in_range, "Whether what is known lets it be aligned.")
      .def_readonly("located", &Junction::located, "Otherwise it is unseen, and may be a step from `cell` each way.");
  py::class_<Extractor>(module, "Extractor")
      .def_readonly("cell", &Extractor::cell)
      .def_readonly("element", &Extractor::element)
      .def_readonly("amount", &Extractor::amount);
  py::class_<Haul, Extractor>(module, "Haul", "An extractor, with the distances to it and on to a depot.")
      .def_readonly("there", &Haul::there)
      .def_readonly("back", &Haul::back)
      .def_readonly("seen_at", &Haul::seen_at);
  py::class_<Ledger>(module, "Ledger", "What the changes in the hub's stock tell of the whole team's work.")
      .def_readonly("deposits", &Ledger::deposits, "Of each element, since the start.")
      .def_readonly("brought", &Ledger::brought, "The part of those that teammates made.")
      .def_readonly("drilled_at", &Ledger::drilled_at,
                    "For each element, the last step with a load from another Miner.")
      .def_readonly("deposit_at", &Ledger::deposit_at, "The last step with any deposit.")
      .def_readonly("rigs_bought", &Ledger::rigs_bought, "By rig: those bought on a tick with no other change.");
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
      .def(py::init<bool>(), "expects_waves"_a = false)
      .def(
          "start",
          [](Memory& self, const py::object& rules, const py::object& layout, const Decoder& decoder, int slot) {
            self.start(rules_of(rules), layout_of(layout), decoder, slot);
          },
          "rules"_a, "layout"_a, "decoder"_a, "slot"_a, "Call it once, before `see`.")
      .def(
          "see",
          [](Memory& self, const py::bytes& tokens, int step, double score, double all_scores) {
            const std::string_view text(tokens);
            return self.see({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}, step, score, all_scores);
          },
          "tokens"_a, "step"_a, "score"_a, "all_scores"_a,
          "Takes in an observation. True if a junction or extractor was found, changed or went, or if the cog's own "
          "rig, hearts or cargo changed.")
      .def("expect_wave", &Memory::expect_wave, "Applies a wave to the junctions, before the step on which it shows.")
      .def("next_victims", &Memory::next_victims, "For each ship, the known junction that it would scramble next.")
      .def(
          "reconcile",
          [](Memory& self, const Array<std::uint8_t>& area, int horizon, double contested, double minded) {
            reconcile(self, bytes_of(area, "area"), {horizon, contested, minded});
          },
          "area"_a, "horizon"_a, "contested"_a, "minded"_a,
          "Guesses which junctions out of view have changed hands, so that their count agrees with the scores. One is "
          "the likelier the longer it has been unseen, up to `horizon` ticks. `contested` is the factor for a change "
          "that takes more than one bump, and `minded` for a gain where `area` is above 0.")
      .def_property_readonly("step", &Memory::step)
      .def_property_readonly("cell", [](const Memory& self) { return self.me().cell; })
      .def_property_readonly("hp", [](const Memory& self) { return self.me().hp; })
      .def_property_readonly("energy", [](const Memory& self) { return self.me().energy; })
      .def_property_readonly("capacity", &Memory::capacity, "The cargo that its rig can hold.")
      .def_property_readonly("hub", &Memory::hub, "The cell of its own team's.")
      .def_property_readonly("held", &Memory::held, "The junctions that score now, anywhere on the map.")
      .def_property_readonly("most_held", &Memory::most_held)
      .def_property_readonly("rivals_hold", &Memory::rivals_hold, "The junctions of all other teams of cogs.")
      .def("ledger", &Memory::ledger, py::return_value_policy::copy)
      .def("is_taken", &Memory::is_taken, "cell"_a, "Whether another cog in view stands there.")
      .def("nearest_mine", &nearest_mine, "element"_a, "In a straight line, as for all `nearest_` methods.")
      .def("nearest_depot", &nearest_depot, "The hub, or a junction that scores.")
      .def("nearest_unseen", &nearest_unseen, "Inside the map's outermost ring.")
      .def(
          "nearest_junction",
          [](const Memory& self, int owner, bool in_range) {
            return nearest_junction(self, owner_of(owner), in_range);
          },
          "owner"_a, "in_range"_a = false, "With `in_range`, only of those that are near enough to align.")
      .def_property_readonly("hearts", [](const Memory& self) { return self.me().hearts; })
      .def_property_readonly("rig", [](const Memory& self) { return static_cast<int>(self.me().rig); })
      .def_property_readonly("cargo", [](const Memory& self) { return self.me().cargo; })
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
      .def(
          "seen_junction_cells",
          [](const Memory& self, int owner) {
            return cells_where(self.junctions(), [owner = owner_of(owner)](const Junction& each) {
              return each.owner == owner && each.seen_owner == owner && each.located;
            });
          },
          "owner"_a, "As `junction_cells`, without those that are only expected or guessed to have that owner.")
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
          "uint8[side, side]: 1 for each unseen cell that could hold a junction.");
}

void bind_navigator(py::module_& module) {
  using Cells = const std::vector<Cell>&;
  py::class_<Navigator>(
      module, "Navigator",
      "Routes, distances and HP for the cog of a memory. A goal is a cell to stand on or a thing to "
      "bump. The tolls are the cost of a step on each kind of ground, and what an unseen cell, a "
      "cog in the way or a tick's wait for energy adds. Distances are costs, counted in steps on friendly ground.")
      .def(py::init(
               [](const Memory& memory, int friendly, int neutral, int hostile, int unknown, int occupied,
                  int waiting) { return Navigator(memory, {friendly, neutral, hostile, unknown, occupied, waiting}); }),
           py::keep_alive<1, 2>(), "memory"_a, "friendly"_a = 4, "neutral"_a = 4, "hostile"_a = 6, "unknown"_a = 1,
           "occupied"_a = 5, "waiting"_a = 0)
      .def(
          "step", [](Navigator& self, Cells goals) { return self.step(goals); }, "goals"_a,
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
          "uint8[side, side].");
}

void bind_steering(py::module_& module) {
  py::class_<Traffic>(module, "Traffic", "Gets the cog of a memory past other cogs.")
      .def(py::init<const Memory&>(), py::keep_alive<1, 2>(), "memory"_a)
      .def("steer", &Traffic::steer, "action"_a,
           "Passes an action through, but waits or steps aside at random while the cog is held up by another.")
      .def("dodges", &Traffic::dodges, "action"_a,
           "In place of `steer`: what it would draw from, or nothing if the cog is not held up.")
      .def("open_moves", &Traffic::open_moves, "The moves onto floor that no cog stands on.");
  py::class_<Pilot> pilot(module, "Pilot",
                          "Takes a cog to a goal until something happens that its policy should think about: the time "
                          "running out, arrival, a change of rig or hearts, a full or emptied hold, a change to the "
                          "goal, a refused bump, or a stall of `patience` tries.");
  pilot
      .def(py::init<const Memory&, Navigator&, int>(), py::keep_alive<1, 2>(), py::keep_alive<1, 3>(), "memory"_a,
           "navigator"_a, "patience"_a)
      .def("step", &Pilot::step, "The next action, or None if the trip is over. Call it once for each observation.")
      .def(
          "start",
          [](Pilot& self, Cell goal, int ticks, bool stop_short, unsigned heeds) {
            return self.start({goal, ticks, stop_short, heeds});
          },
          "goal"_a, "ticks"_a, "stop_short"_a = false, "heeds"_a = 0,
          "Returns the first action. `heeds` is a sum of JUNCTIONS, EXTRACTORS and STOCK, whose changes end the trip "
          "too.")
      .def_property_readonly("stalled", &Pilot::stalled)
      .def_property_readonly("refusals", &Pilot::refusals, "Bumps of the goal in a row that did nothing.");
  pilot.attr("JUNCTIONS") = static_cast<unsigned>(Pilot::kJunctions);
  pilot.attr("EXTRACTORS") = static_cast<unsigned>(Pilot::kExtractors);
  pilot.attr("STOCK") = static_cast<unsigned>(Pilot::kStock);
}

}  // namespace

void bind_cogs_vs_clips(py::module_& core) {
  py::module_ module = core.def_submodule("cogs_vs_clips", "What a cog has seen, and its ways through it.");
  bind_records(module);
  bind_decoder(module);
  bind_memory(module);
  bind_navigator(module);
  bind_steering(module);
}

}  // namespace cogas::bindings::for_cogs_vs_clips
