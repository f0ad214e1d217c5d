// The native queries of Tribal Village's champion. None releases the GIL, which so keeps threads apart.
#include <pybind11/stl.h>

#include "bindings/tribal_village.h"
#include "tribal_village/queries/chase.h"
#include "tribal_village/queries/cornering.h"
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
Direction direction_of(int code) { return code_of<Direction>(code, 8, "a direction"); }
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
  const auto rewards = [](const Scenario& self, int team) {
    std::array<float, kTeamSize> each{};
    std::copy_n(self.world().rewards().begin() + self.checked_team(team) * kTeamSize, kTeamSize, each.begin());
    return each;
  };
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
          "villagers",
          [](const Scenario& self, int team) {
            const auto six = self.world().villagers().subspan(self.checked_team(team) * kTeamSize, kTeamSize);
            return std::vector(six.begin(), six.end());
          },
          "team"_a)
      .def(
          "score", [](const Scenario& self, int slot) { return self.world().scores()[self.checked_slot(slot)]; },
          "slot"_a)
      .def("rewards", rewards, "team"_a, "Those of the last tick.")
      .def_property_readonly("tick", [](const Scenario& self) { return self.world().tick(); })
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
          "differing_cell",
          [](const Scenario& self, const Scenario& other, Cell cell, int radius) {
            return differing_cell(self.world(), other.world(), cell, radius);
          },
          "other"_a, "loom"_a, "radius"_a,
          "The nearest cell, not touching the loom, that is free in only one of the two.");
}

void bind_chart(py::module_& module) {
  py::class_<DistanceField>(module, "DistanceField",
                            "A fixed place, and the fewest steps to it round water, walls and buildings.")
      .def(py::init([](const Scenario& scenario, Cell cell) {
             return std::make_unique<DistanceField>(scenario.world(), cell);
           }),
           "scenario"_a, "cell"_a)
      .def_property_readonly("cell", &DistanceField::cell)
      .def("steps", &DistanceField::steps, "cell"_a, "1,000 if there is no way.");

  py::class_<Chart>(module, "Chart", "The map that a villager steers by.")
      .def(py::init([](const std::shared_ptr<Scenario>& scenario, int radius, int garden, bool loom_colour) {
             return std::make_unique<Chart>(scenario, Pattern{radius, garden, loom_colour ? 0 : 1});
           }),
           "scenario"_a.none(false), "radius"_a, "garden"_a, "loom_colour"_a,
           "Plots lie beyond `garden` and within `radius` of a loom, on its own colour of a chequerboard or the other.")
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
          [](const Chart& self, int terrain, const DistanceField& field) {
            return self.steps_to(terrain_of(terrain), field);
          },
          "terrain"_a, "field"_a, "From the field to the nearest such terrain.")
      .def(
          "bed_beside", [](const Chart& self, Cell cell, Cell loom) { return number_of(self.bed_beside(cell, loom)); },
          "cell"_a, "loom"_a, "The direction of the best side to water and sow.")
      .def(
          "supply",
          [](const Chart& self, int terrain, Cell from, const DistanceField& then, float edge, float frost,
             float foreign) {
            const auto supply = self.supply(terrain_of(terrain), from, then, {edge, frost, foreign});
            return supply ? std::optional(std::pair(supply->cell, supply->steps)) : std::nullopt;
          },
          "terrain"_a, "cell"_a, "then"_a, "edge"_a, "frost"_a, "foreign"_a,
          "The best cell of a terrain on the way to `then`, and the steps of that way. Takes what each diagonal "
          "neighbour of another terrain costs, and what sure frost and the other keeper's land do.")
      .def("tumor_near", &Chart::tumor_near, "cell"_a, "radius"_a, "The nearest tumor within the radius.")
      .def(
          "share_yard",
          [](Chart& self, Cell loom, std::optional<bool> second, float plot, float lane, float house, int lane_radius) {
            self.share_yard(loom, second ? static_cast<int>(*second) : -1,
                            {checked_chance(plot), checked_chance(lane), checked_chance(house), lane_radius});
          },
          "loom"_a, "second"_a, "plot"_a, "lane"_a, "house"_a, "lane_radius"_a,
          "Leaves one side of a yard to another keeper, or all for None. Takes the chances that its cells are taken.")
      .def(
          "share_land",
          [](Chart& self, Cell loom, bool second, int radius, int toll) {
            self.share_land(loom, second ? 1 : 0, radius, toll);
          },
          "loom"_a, "second"_a, "radius"_a, "toll"_a,
          "Within `radius`, puts a toll on the side of the loom's other keeper.")
      .def(
          "share_wheat", [](Chart& self, bool second) { self.share_wheat(second ? 1 : 0); }, "second"_a,
          "Leaves every other cell of wheat to the loom's other keeper.")
      .def(
          "reclaim_wheat", [](Chart& self, bool second) { self.reclaim_wheat(second ? 1 : 0); }, "second"_a,
          "Undoes `share_wheat`.")
      .def(
          "raise_doubt", [](Chart& self, Cell cell, float chance) { self.raise_doubt(cell, checked_chance(chance)); },
          "cell"_a, "chance"_a, "The chance that the cell is taken is at least this.")
      .def("keep_to_lanes", &Chart::keep_to_lanes, "loom"_a, "Makes walkers prefer the colour of this loom's lanes.")
      .def("keep_clear", &Chart::keep_clear, "toll"_a, "Puts a toll on the cells near each fixed obstacle.")
      .def("foresee", &Chart::foresee, "cell"_a, "action"_a, "Moves a villager, so that later ones plan round it.")
      .def(
          "forget_villagers",
          [](Chart& self, int team, float stays) { self.forget_villagers(team, checked_chance(stays)); }, "team"_a,
          "rival_stays"_a, "Takes the villagers off the map, and leaves doubt where the team's rivals stood.")
      .def("forget_tumors", &Chart::forget_tumors)
      .def("forget_wheat", &Chart::forget_wheat, "cell"_a, "radius"_a)
      .def(
          "expect_tumors",
          [](Chart& self, const std::vector<Cell>& spawners, double rate, double variance, double frost) {
            if (!(rate >= 0 && variance >= 0 && frost >= 0 && rate + variance + frost <= kMaxTicks)) {
              throw py::value_error("a spread's rate, variance and frost must be from 0 to 30,000");
            }
            self.risk() = TumorRisk(spawners, {rate, variance, frost});
          },
          "spawners"_a, "rate"_a, "variance"_a, "frost"_a,
          "How tumors would spread unforeseen in one tick, and the cells that each freezes.")
      .def_property(
          "suspicion", [](const Chart& self) { return self.risk().suspicion; },
          [](Chart& self, float chance) { self.risk().suspicion = checked_chance(chance); }, "The chance that they do.")
      .def(
          "frost", [](const Chart& self, Cell cell) { return self.risk().frost(cell); }, "cell"_a,
          "The chance that they have frozen this cell.")
      .def(
          "tumor_density", [](const Chart& self, Cell cell) { return self.risk().density(cell); }, "cell"_a,
          "The unforeseen tumors that are expected on each cell there.");
}

void bind_walker(py::module_& module) {
  py::class_<Walker>(module, "Walker",
                     "One villager's errands. Each gives the next action, or None if it cannot be done.")
      .def(py::init([](int tumor, int beside_tumor, int shore, int villager, int doubt, int off_lane, int turn,
                       int risk, float unseen_ahead, float unseen_beside) {
             return Walker({tumor, beside_tumor, shore, villager, doubt, off_lane, turn, risk},
                           {unseen_ahead, unseen_beside});
           }),
           "tumor"_a, "beside_tumor"_a, "shore"_a, "villager"_a, "doubt"_a = 0, "off_lane"_a = 0, "turn"_a = 0,
           "risk"_a = 0, "unseen_ahead"_a = 0.0, "unseen_beside"_a = 0.0,
           "Takes what a step onto such a cell costs extra, and the ticks that an unseen tumor costs on its route and "
           "beside it.")
      .def(
          "step",
          [](Walker& self, const Chart& chart, Cell cell, int direction) {
            return self.step(chart, cell, direction_of(direction));
          },
          "chart"_a, "cell"_a, "direction"_a, "The move that way, or a blow that must come first.")
      .def_property_readonly("goal", &Walker::goal, "The end of its route.")
      .def("guard", &Walker::guard, "chart"_a, "cell"_a, "A blow at a cell beside it that may hold a tumor.")
      .def_readwrite("wary", &Walker::wary, "Whether it first strikes a tumor that it would step beside.")
      .def("use", &Walker::use, "chart"_a, "cell"_a, "building"_a)
      .def(
          "gather",
          [](Walker& self, const Chart& chart, Cell cell, int terrain, const DistanceField& then, int limit) {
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
      .def(py::init([](int ticks, int period, int ambushes, double kill, double haste, double wound, double spear,
                       double turn, int exposure) {
             return Chase(
                 {ticks, period, ambushes, kill, haste, wound, spear, turn, within("exposure", exposure, 0, kWidth)});
           }),
           "ticks"_a, "period"_a, "ambushes"_a, "kill"_a, "haste"_a, "wound"_a, "spear"_a, "turn"_a, "exposure"_a,
           "Takes how much it looks ahead, and what things are worth to it, in steps.")
      .def("next", &Chase::next, "scenario"_a, "slot"_a, "None if no plan kills anything and lives.");
}

void bind_particle_filter(py::module_& module) {
  py::class_<Priors>(module, "Priors",
                     "The chances of what a seat is never told, and how its filter spends its effort.")
      .def(py::init<float, float, float, float, float, float, float, float, float, float, float, int, int, int>(),
           py::kw_only(), "late"_a, "blocked"_a, "jostled"_a, "still_blocked"_a, "charted"_a, "loose"_a, "plot_taken"_a,
           "still_busy"_a, "busy_again"_a, "on_plan"_a, "loyalty"_a, "village_radius"_a, "test_ticks"_a, "particles"_a);
  const auto update = [](ParticleFilter& self, int sent, int outcome, float busy) {
    self.update(code_of<Action>(sent, 64, "an action"), code_of<Outcome>(outcome, kOutcomes, "an outcome"),
                checked_chance(busy));
  };
  py::class_<ParticleFilter>(module, "ParticleFilter", "Where a villager may be, going by its own actions and rewards.")
      .def(py::init<const Scenario&, int, int, int, const Chart&, Priors>(), "plan"_a, "slot"_a, "known"_a, "tick"_a,
           "chart"_a, "priors"_a,
           "Follows the plan from tick `known`, when it was surely right, to `tick`. Copies the chart.")
      .def_property_readonly("chart", py::overload_cast<>(&ParticleFilter::chart),
                             "The map as the villager has changed it.")
      .def_property_readonly("cell", &ParticleFilter::cell, "That of the lead particle, which the villager acts on.")
      .def("planned", &ParticleFilter::planned, "The villager as the plan had it, when the filter took over.")
      .def("chance_at", &ParticleFilter::chance_at, "cell"_a)
      .def(
          "chance_behind",
          [](const ParticleFilter& self, int direction) { return self.chance_behind(direction_of(direction)); },
          "direction"_a, "That a step that way would bring it to the lead.")
      .def(
          "chance_facing",
          [](const ParticleFilter& self, int terrain, int direction) {
            return self.chance_facing(terrain_of(terrain), direction_of(direction));
          },
          "terrain"_a, "direction"_a, "That the next cell that way has this terrain.")
      .def("update", update, "sent"_a, "outcome"_a, "busy"_a,
           "Takes in one tick. `busy` is the chance that the building of a search was in other hands.")
      .def("begin_search", &ParticleFilter::begin_search, "building"_a, "Puts the particles to the test there.")
      .def("untried", &ParticleFilter::untried, "The share of the weight that the failures of this search have left.")
      .def("undo_failures", &ParticleFilter::undo_failures, "ticks"_a,
           "The failures that began within so many ticks had another cause, and mean nothing.")
      .def(
          "end_search", [](ParticleFilter& self, float unusable) { self.end_search(checked_chance(unusable)); },
          "unusable"_a, "Takes the chance that the building would have failed from any cell.")
      .def(
          "scatter",
          [](ParticleFilter& self, float chance, int radius, float off_colour) {
            self.scatter(checked_chance(chance), radius, checked_chance(off_colour));
          },
          "chance"_a, "radius"_a, "off_colour"_a,
          "With this chance, the villager is up to this far from where a particle has it. `off_colour` scales the "
          "cells of the chequerboard's other colour.")
      .def(
          "corner",
          [](const ParticleFilter& self, const DistanceField& goal, float search, float tumor, int steps) {
            const auto walk = corner(self, goal, {search, tumor, within("steps", steps, 0, 2 * kWidth)});
            return std::vector<int>(walk.begin(), walk.end());
          },
          "goal"_a, "search"_a, "tumor"_a, "steps"_a,
          "The directions of a walk into a corner that shortens the search for `goal`. Takes the ticks that a wrong "
          "particle costs there, the ticks that avoiding a tumor is worth, and the most steps.")
      .def("respawn", &ParticleFilter::respawn);
}

}  // namespace

void bind_tribal_village_queries(py::module_& core) {
  py::module_ module = core.def_submodule("tribal_village_queries", "The queries and rollouts of the champion.");
  bind_villager(module);
  bind_scenario(module);
  bind_chart(module);
  bind_walker(module);
  bind_chase(module);
  bind_particle_filter(module);
}

}  // namespace cogas::bindings::for_tribal_village
