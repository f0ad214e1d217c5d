// The native queries of Tribal Village's champion. None releases the GIL, which so keeps threads apart.
#include <pybind11/stl.h>

#include "bindings/tribal_village.h"
#include "tribal_village/queries/belief.h"
#include "tribal_village/queries/chase.h"
#include "tribal_village/queries/walker.h"

namespace py = pybind11;
using namespace py::literals;

// A cell is (x, y) to Python, and must be inside the border wall.
template <>
struct pybind11::detail::type_caster<cogas::tribal_village::Cell> {
  PYBIND11_TYPE_CASTER(cogas::tribal_village::Cell, const_name("tuple[int, int]"));

  bool load(handle source, bool convert) {
    make_caster<std::pair<int, int>> pair;
    if (!pair.load(source, convert)) {
      return false;
    }
    const auto [x, y] = cast_op<std::pair<int, int>>(pair);
    if (!cogas::tribal_village::in_field(x, y)) {
      throw value_error("(" + std::to_string(x) + ", " + std::to_string(y) + ") is not in the field");
    }
    value = {x, y};
    return true;
  }

  static handle cast(cogas::tribal_village::Cell cell, return_value_policy /*policy*/, handle /*parent*/) {
    return pybind11::make_tuple(cell.x(), cell.y()).release();
  }
};

namespace cogas::bindings::for_tribal_village {
namespace {

using namespace tribal_village;

// One of the first `count` values of an enum that Python defines for itself.
template <class Enum>
Enum code_of(int code, int count, const char* name) {
  if (code < 0 || code >= count) {
    throw py::value_error(std::to_string(code) + " is not " + name);
  }
  return static_cast<Enum>(code);
}

Terrain terrain_of(int code) { return code_of<Terrain>(code, kTerrains, "a terrain"); }
std::optional<int> number_of(std::optional<Direction> direction) { return direction; }

std::vector<Cell> cells_of(const World& world, const std::vector<int>& things) {
  std::vector<Cell> cells(things.size());
  std::ranges::transform(things, cells.begin(), [&](int index) { return world.things()[index].cell; });
  return cells;
}

void bind_villager(py::module_& module) {
  py::class_<Villager> villager(module, "Villager", "A copy of one villager's state.");
  villager.def_property_readonly("cell", [](const Villager& self) { return self.cell; });
  villager.def_readonly("hp", &Villager::hp);
  villager.def_readonly("dead", &Villager::dead);
  constexpr std::array kNames{"ore", "battery", "water", "wheat", "wood", "spear", "lantern", "armor", "bread"};
  for (int item = 0; item < kItems; ++item) {
    villager.def_property_readonly(kNames[item], [item](const Villager& self) { return self.items[item]; });
  }
}

void bind_scenario(py::module_& module) {
  const auto build = [](LockedMirror& stock_game, const std::vector<int>& taped_teams) {
    return stock_game.with([&](const Mirror& game) {
      const World& world = game.world();
      auto tape = std::make_shared<const std::vector<Action>>(game.tape().begin(), game.tape().end());
      return std::make_shared<Scenario>(World(world.seed(), world.teams(), world.max_ticks()), tape, taped_teams);
    });
  };
  const auto buildings = [](const Scenario& self, int kind) {
    std::vector<Cell> cells;
    for (const Building& building : self.world().buildings()) {
      if (static_cast<int>(building.kind) == kind && self.world().board().terrain(building.cell) == Terrain::kEmpty) {
        cells.push_back(building.cell);
      }
    }
    return cells;
  };
  const auto cooldown = [](const Scenario& self, Cell cell) {
    const Occupant occupant = self.world().board().occupant(cell);
    return occupant.is_building() ? self.world().cooldown(self.world().buildings()[occupant.building_index()]) : 0;
  };
  const auto reward = [](const Scenario& self, int slot) { return self.world().rewards()[self.checked_slot(slot)]; };
  py::class_<Scenario, std::shared_ptr<Scenario>>(module, "Scenario", "A world under one guess about the rivals.")
      .def(py::init(build), "stock_game"_a, "taped_teams"_a,
           "At tick 0 of a Mirror that has played stock. These teams repeat its actions; others wait for orders.")
      .def(
          "order",
          [](Scenario& self, int team, const std::array<Action, kTeamSize>& actions) { self.order(team, actions); },
          "team"_a, "actions"_a, "Sets a team's six actions for the coming tick.")
      .def("step", &Scenario::step)
      .def(
          "villager", [](const Scenario& self, int slot) { return self.villager(slot); }, "slot"_a)
      .def(
          "score", [](const Scenario& self, int slot) { return self.world().scores()[self.checked_slot(slot)]; },
          "slot"_a)
      .def("reward", reward, "slot"_a, "That of the last tick.")
      .def(
          "lanterns", [](const Scenario& self, int team) { return self.world().lanterns(self.checked_team(team)); },
          "team"_a)
      .def("buildings", buildings, "thing"_a,
           "The cells of those on bare ground, which work. Houses' are in team order.")
      .def("cooldown", cooldown, "cell"_a, "The ticks that must pass before the one in which a building can be used.")
      .def("spawners", [](const Scenario& self) { return cells_of(self.world(), self.world().things().spawners()); })
      .def("active_tumors",
           [](const Scenario& self) { return cells_of(self.world(), self.world().things().active_tumors()); })
      .def(
          "telling_cell",
          [](const Scenario& self, const Scenario& other, Cell cell, int radius) {
            return telling_cell(self.world(), other.world(), cell, radius);
          },
          "other"_a, "loom"_a, "radius"_a,
          "The nearest cell, not touching the loom, that is free in only one of the two.");
}

void bind_chart(py::module_& module) {
  py::class_<Beacon>(module, "Beacon", "A fixed place, and the fewest steps to it round water, walls and buildings.")
      .def(py::init(
               [](const Scenario& scenario, Cell cell) { return std::make_unique<Beacon>(scenario.world(), cell); }),
           "scenario"_a, "cell"_a)
      .def_property_readonly("cell", &Beacon::cell)
      .def("steps", &Beacon::steps, "cell"_a, "1,000 if there is no way.");

  py::class_<Chart>(module, "Chart", "The map that a villager steers by.")
      .def(py::init<std::shared_ptr<Scenario>>(), "scenario"_a.none(false))
      .def(
          "look", [](Chart& self, const std::shared_ptr<Scenario>& scenario) { self.look(scenario); },
          "scenario"_a.none(false), "Copies the scenario's board.")
      .def("frozen", &Chart::frozen, "cell"_a)
      .def(
          "plot_beside",
          [](const Chart& self, Cell cell, Cell loom) { return number_of(self.plot_beside(cell, loom)); }, "cell"_a,
          "loom"_a, "The direction of a free cell of the loom's chequerboard.")
      .def("tend", &Chart::tend, "cell"_a, "has_water"_a,
           "The action that sows a cell beside this one, or else waters it.")
      .def(
          "steps_to",
          [](const Chart& self, int terrain, const Beacon& beacon) {
            return self.steps_to(terrain_of(terrain), beacon);
          },
          "terrain"_a, "beacon"_a, "From the beacon to the nearest such terrain.")
      .def("tumor_near", &Chart::tumor_near, "cell"_a, "radius"_a, "The nearest tumor within the radius.")
      .def(
          "share", [](Chart& self, Cell loom, bool second) { self.share(loom, second ? 1 : 0); }, "loom"_a, "second"_a,
          "Leaves one stand, every other plot and every other ear of wheat to the loom's other keeper.")
      .def("foresee", &Chart::foresee, "cell"_a, "action"_a, "Moves a villager, so that later ones plan round it.")
      .def("go_blind", &Chart::go_blind, "team"_a,
           "Takes the villagers off the map, and leaves doubt round tumors and rivals.");
}

void bind_walker(py::module_& module) {
  py::class_<Walker>(module, "Walker",
                     "One villager's errands. Each gives the next action, or None if it cannot be done.")
      .def(py::init([](int tumor, int beside_tumor, int shore, int villager, int doubt) {
             return Walker({tumor, beside_tumor, shore, villager, doubt});
           }),
           "tumor"_a, "beside_tumor"_a, "shore"_a, "villager"_a, "doubt"_a,
           "Takes what a step onto such a cell costs extra.")
      .def_readwrite("wary", &Walker::wary, "Whether it first strikes a tumor that it would step beside.")
      .def("use", &Walker::use, "chart"_a, "cell"_a, "building"_a)
      .def(
          "gather",
          [](Walker& self, const Chart& chart, Cell cell, int terrain, const Beacon& then, int limit) {
            return self.gather(chart, cell, terrain_of(terrain), then, limit);
          },
          "chart"_a, "cell"_a, "terrain"_a, "then"_a, "limit"_a = Walker::kNoLimit,
          "Harvests or draws where the whole way to `then` is shortest, if that is within `limit` steps.")
      .def("plant", &Walker::plant, "chart"_a, "cell"_a, "loom"_a, "Plants where it is least out of the way.")
      .def(
          "reach",
          [](Walker& self, const Chart& chart, Cell cell, Cell target, int verb) {
            return self.reach(chart, cell, target, code_of<Verb>(verb, 8, "a verb"));
          },
          "chart"_a, "cell"_a, "target"_a, "verb"_a, "Walks up to any cell and applies the verb to it.");
}

void bind_chase(py::module_& module) {
  py::class_<Chase>(module, "Chase", "Picks a hunter's actions near growing tumors, by rollouts.")
      .def(py::init([](int ticks, int period, int ambushes, double kill, double haste, double wound, double spear) {
             return Chase({ticks, period, ambushes, kill, haste, wound, spear});
           }),
           "ticks"_a, "period"_a, "ambushes"_a, "kill"_a, "haste"_a, "wound"_a, "spear"_a,
           "Takes how much it looks ahead, and what things are worth to it, in steps.")
      .def("next", &Chase::next, "scenario"_a, "slot"_a, "None if no plan kills anything and lives.");
}

void bind_belief(py::module_& module) {
  const auto update = [](Belief& self, int sent, int outcome, double busy) {
    self.update(code_of<Action>(sent, 64, "an action"), code_of<Outcome>(outcome, kOutcomes, "an outcome"),
                busy >= 0 ? std::min(busy, 1.0) : 0);
  };
  py::class_<Belief>(module, "Belief", "Where a villager may be, going by its own actions and rewards alone.")
      .def(
          py::init([](const std::shared_ptr<Scenario>& scenario, int slot, double late, double blocked, double reaped) {
            return std::make_unique<Belief>(scenario, slot, Odds{late, blocked, reaped});
          }),
          "scenario"_a.none(false), "slot"_a, "late"_a, "blocked"_a, "reaped"_a, "Takes the odds of each mishap.")
      .def_property_readonly("chart", &Belief::chart, "The map by the likeliest account.")
      .def("villager", &Belief::villager, "Its cell, wheat and lantern by the likeliest account.")
      .def(
          "look", [](Belief& self, const std::shared_ptr<Scenario>& scenario) { self.look(scenario); },
          "scenario"_a.none(false), "Takes the scenario's map.")
      .def("chance_at", &Belief::chance_at, "cell"_a, "The chance that the villager is there.")
      .def("trust", &Belief::trust, "scenario"_a, "Takes the scenario's word for the villager.")
      .def(
          "follow",
          [](Belief& self, const Scenario& scenario, int sent) {
            self.follow(scenario, code_of<Action>(sent, 64, "an action"));
          },
          "scenario"_a, "sent"_a, "Takes in a tick without news, which the scenario has just played.")
      .def("update", update, "sent"_a, "outcome"_a, "busy"_a,
           "Takes in one tick. `busy` is the chance that the loom was in other hands.")
      .def("excuse", &Belief::excuse, "The loom was in other hands, so the latest failure to weave means nothing.")
      .def("aim_at", &Belief::aim_at, "loom"_a, "Favours the accounts that this loom can soon put to the test.")
      .def("respawn", &Belief::respawn);
}

}  // namespace

void bind_tribal_village_queries(py::module_& core) {
  py::module_ module = core.def_submodule("tribal_village_queries", "The queries and rollouts of the champion.");
  bind_villager(module);
  bind_scenario(module);
  bind_chart(module);
  bind_walker(module);
  bind_chase(module);
  bind_belief(module);
}

}  // namespace cogas::bindings::for_tribal_village
