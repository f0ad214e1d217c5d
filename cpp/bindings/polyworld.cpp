#include "bindings/polyworld.h"

#include <pybind11/stl.h>
#include <pybind11/typing.h>

#include <memory>
#include <optional>
#include <vector>

#include "bindings/cells.h"
#include "cogs_vs_clips/world/history.h"
#include "cogs_vs_clips/world/observation.h"
#include "training/batch.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_polyworld {
namespace {

using namespace cogs_vs_clips::polyworld;
using WorldClass = py::class_<LockedWorld>;

// A property whose value is read(world). `read` may make arrays.
template <class Read>
void def_reading(WorldClass& mirror, const char* name, Read read, const char* doc) {
  mirror.def_property_readonly(name, [read](LockedWorld& self) { return self.with(read); }, doc);
}

// A structured array with these int16 fields.
py::array records(const Rows& rows, std::span<const char* const> columns, std::vector<py::ssize_t> shape) {
  py::list fields;
  for (const char* name : columns) {
    fields.append(py::make_tuple(name, "i2"));
  }
  return {py::dtype::from_args(fields), std::move(shape), rows.data()};
}

py::array records(const Rows& rows, std::span<const char* const> columns) {
  return records(rows, columns, {std::ssize(rows) / std::ssize(columns)});
}

void def_records(WorldClass& mirror, const char* name, void (*append)(const World&, Rows&),
                 std::span<const char* const> columns, const char* doc) {
  const auto read = [=](LockedWorld& self) {
    Rows rows;
    self.with([&](const World& world) { append(world, rows); });
    return records(rows, columns);
  };
  mirror.def_property_readonly(name, read, doc);
}

Array<double> scores_of(const World& world) {
  Array<double> scores(world.seats());
  for (int slot = 0; slot < world.seats(); ++slot) {
    scores.mutable_data()[slot] = world.score(owner_of(slot));
  }
  return scores;
}

Array<std::uint8_t> territory_of(const World& world) {
  const int side = world.map().side();
  Array<std::uint8_t> owners({side, side});
  for (int row = 0; row < side; ++row) {
    std::copy_n(world.territory().owners() + place_of({row, 0}), side, owners.mutable_data(row));
  }
  return owners;
}

void bind_state(WorldClass& mirror) {
  def_reading(mirror, "seed", &World::seed, "It decides the order in which the cogs act. Signed, as the game has it.");
  def_reading(mirror, "map_seed", [](const World& world) { return world.map().map_seed; }, "0 in FourScore.");
  def_reading(mirror, "four_score", [](const World& world) { return world.map().four_score; }, "Or Cooperative.");
  def_reading(mirror, "seats", &World::seats, "8 or 32. Slots 8k to 8k + 7 are team k, which is owner k + 1.");
  def_reading(mirror, "tick", &World::tick, "The ticks played so far.");
  def_reading(mirror, "done", &World::over, "Whether all 10,000 have been played.");
  def_reading(mirror, "scores", scores_of, "float64[seats], as in the game's results.");
  def_reading(mirror, "state_hash", &World::state_hash, "The game's own.");
  def_reading(mirror, "walls", [](const World& world) { return copy_of(world.map().walls); }, "uint8[rows, cols].");
  def_reading(mirror, "spawns", [](const World& world) { return world.map().spawns; }, "Each slot's first cell.");
  def_reading(mirror, "territory", territory_of,
              "uint8[rows, cols]: each cell's owner. The Clips are 2; 0 is neutral.");
  def_records(mirror, "cogs", append_cogs, kCogColumns,
              "By slot: row, col, facing, rig, hp, energy, carbon, oxygen, germanium, silicon, hearts and outcome.");
  def_records(mirror, "stations", append_stations, kStationColumns,
              "In the game's order: kind, row, col, owner, element, rig, stock and lane. An empty extractor is floor.");
  def_records(mirror, "teams", append_teams, kTeamColumns,
              "By team: the carbon, oxygen, germanium, silicon and hearts in its hub, and its junctions.");
}

Array<std::uint8_t> observations_of(const World& world) {
  Array<std::uint8_t> tokens({world.seats(), kTokens, kTokenBytes});
  observe(world, tokens.mutable_data());
  return tokens;
}

std::pair<std::vector<py::bytes>, py::typing::Tuple<py::float_, py::ellipsis>> frames_of(const World& world) {
  std::vector<py::bytes> tokens;
  const Observer observer(world);
  for (int slot = 0; slot < world.seats(); ++slot) {
    const py::bytes& blank = tokens.emplace_back(nullptr, kObservationBytes);
    observer.observe(slot, reinterpret_cast<std::uint8_t*>(PyBytes_AS_STRING(blank.ptr())));
  }
  py::tuple scores(world.map().teams());
  for (int team = 0; team < world.map().teams(); ++team) {
    scores[team] = world.score(team + 1);
  }
  return {std::move(tokens), std::move(scores)};
}

py::typing::Dict<py::str, py::array> trace(LockedWorld& self, const py::object& tape) {
  const auto array = action_array(tape, kActions - 1);
  const py::ssize_t seats = self.with(&World::seats);
  const auto given = values_of(array, "tape", {kAnyLength, seats});
  const std::vector actions(given.begin(), given.end());
  const History history = self.without_gil([&](World& world) { return play_with_history(world, actions); });
  const py::ssize_t states = std::ssize(history.hashes);
  return py::dict("hashes"_a = copy_of(history.hashes.data(), {states}),
                  "cogs"_a = records(history.cogs, kCogColumns, {states, seats}),
                  "teams"_a = records(history.teams, kTeamColumns, {states, seats / kTeamSize}),
                  "changes"_a = records(history.changes, kChangeColumns));
}

void bind_play(WorldClass& mirror) {
  mirror.def(
      "observations", [](LockedWorld& self) { return self.with(observations_of); },
      "uint8[seats, 500, 3], as the server sends them.");
  mirror.def(
      "frames", [](LockedWorld& self) { return self.with(frames_of); },
      "What the server's frames hold now: each seat's tokens as bytes, and each team's score.");
  mirror.def(
      "step",
      [](LockedWorld& self, const py::object& actions) {
        if (PyBytes_Check(actions.ptr()) && PyBytes_GET_SIZE(actions.ptr()) == self.with(&World::seats)) {
          const auto* bytes = reinterpret_cast<const std::uint8_t*>(PyBytes_AS_STRING(actions.ptr()));
          self.with([&](World& world) { world.play({bytes, static_cast<std::size_t>(world.seats())}); });
          return;
        }
        const auto array = action_array(actions, kActions - 1);
        self.with([&](World& world) { world.play(values_of(array, "actions", {world.seats()})); });
      },
      "actions"_a, "Plays a tick: uint8[seats] or as many bytes, in the wire's order of actions.");
  mirror.def(
      "run",
      [](LockedWorld& self, const py::object& tape) {
        const auto array = action_array(tape, kActions - 1);
        const auto given = values_of(array, "tape", {kAnyLength, self.with(&World::seats)});
        // A copy, since another thread may write to the array once its actions have been checked.
        self.without_gil([&](World& world) { world.play(std::vector(given.begin(), given.end())); });
      },
      "tape"_a, "Plays uint8[ticks, seats] without the GIL, and builds no observations.");
  mirror.def("trace", trace, "tape"_a,
             "As `run`. Returns `hashes`, `cogs` and `teams` for the start and after each tick, and the `changes` of "
             "stations: tick, station, owner and stock.");
}

void bind_copying(WorldClass& mirror) {
  const auto clone = [](LockedWorld& self) {
    return self.with([](const World& world) { return std::make_unique<LockedWorld>(std::in_place, world); });
  };
  mirror.def("clone", clone, "An independent copy.");
  mirror.def("__copy__", clone);
  mirror.def("__deepcopy__", [=](LockedWorld& self, const py::object&) { return clone(self); }, "memo"_a);
  mirror.def(py::pickle(
      [](LockedWorld& self) { return self.with(&World::save); },
      [](const std::vector<std::int64_t>& saved) { return std::make_unique<LockedWorld>(World::restore(saved)); }));
}

std::string describe(const World& world) {
  const std::string map =
      world.map().four_score ? "four_score=True" : "map_seed=" + std::to_string(world.map().map_seed);
  return "<Mirror(seed=" + std::to_string(world.seed()) + ", " + map + ") at tick " + std::to_string(world.tick()) +
         ">";
}

// The game reads a seed's 32 bits as signed in some places and as unsigned in others, so either reading is taken.
std::int32_t seed_of(const char* name, std::int64_t seed) {
  return static_cast<std::int32_t>(training::checked(name, seed, INT32_MIN, UINT32_MAX));
}

std::unique_ptr<LockedWorld> make_world(std::int64_t seed, std::optional<std::int64_t> map_seed, bool four_score) {
  if (four_score && map_seed.value_or(0) != 0) {
    throw py::value_error("FourScore has one map, and takes no map_seed");
  }
  const std::int32_t checked = seed_of("seed", seed);
  return std::make_unique<LockedWorld>(std::in_place, checked, seed_of("map_seed", map_seed.value_or(seed)),
                                       four_score);
}

py::typing::Tuple<py::int_, py::ellipsis> by_rig(int Gear::* cap) {
  py::list caps;
  for (const Gear& gear : kGear) {
    caps.append(gear.*cap);
  }
  return py::tuple(caps);
}

void bind_numbers(py::module_& module) {
  module.attr("MOVE_ENERGY") = kMoveEnergy;
  module.def("hp_caps", [] { return by_rig(&Gear::hp); }, "By rig, as are the other caps.");
  module.def("energy_caps", [] { return by_rig(&Gear::energy); });
  module.def("cargo_caps", [] { return by_rig(&Gear::cargo); });
}

}  // namespace

void bind_polyworld(py::module_& core) {
  py::module_ module = core.def_submodule("polyworld", "An exact copy of Cogs vs Clips on Polyworld.");
  WorldClass mirror(module, "Mirror",
                    "One game of Cooperative, whose map is that of `map_seed` or else `seed`, or of FourScore. Every "
                    "array that it returns is a copy.");
  mirror.def(py::init(&make_world), "seed"_a = 1, "map_seed"_a = py::none(), "four_score"_a = false);
  mirror.def("__repr__", [](LockedWorld& self) { return self.with(describe); });
  bind_state(mirror);
  bind_play(mirror);
  bind_copying(mirror);
  bind_numbers(module);
  bind_polyworld_training(module);
}

}  // namespace cogas::bindings::for_polyworld
