#include "bindings/tribal_village.h"

#include <pybind11/stl.h>

#include <memory>
#include <optional>

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_tribal_village {
namespace {

using namespace tribal_village;
using MirrorClass = py::class_<LockedMirror>;

// A property whose value is read(world).
template <class Read>
void def_reading(MirrorClass& mirror, const char* name, Read read, const char* doc) {
  mirror.def_property_readonly(
      name, [read](LockedMirror& self) { return self.with([&](Mirror& m) { return std::invoke(read, m.world()); }); },
      doc);
}

// An array of this shape whose i-th entry is read(i). If that is a std::array, it adds an axis.
template <class T, class Read>
Array<T> tabulate(std::vector<py::ssize_t> shape, Read read) {
  using Entry = decltype(read(0));
  if constexpr (!std::is_scalar_v<Entry>) {
    shape.push_back(std::tuple_size_v<Entry>);
  }
  Array<T> array(std::move(shape));
  T* next = array.mutable_data();
  const T* end = next + array.size();
  for (int i = 0; next != end; ++i) {
    if constexpr (std::is_scalar_v<Entry>) {
      *next++ = static_cast<T>(read(i));
    } else {
      for (const auto value : read(i)) {
        *next++ = static_cast<T>(value);
      }
    }
  }
  return array;
}

// These make a reader of a whole array from a reader of one entry.
template <class T, class Read>
auto per_villager(Read read) {
  return [read](const World& world) {
    return tabulate<T>({world.agents()}, [&](int slot) { return std::invoke(read, world.villagers()[slot]); });
  };
}

template <class T, class Read>
auto per_team(Read read) {
  return [read](const World& world) {
    return tabulate<T>({world.teams()}, [&](int team) { return std::invoke(read, world, team); });
  };
}

template <class T, class Read>
auto per_cell(Read read) {
  return [read](const World& world) {
    return tabulate<T>({kHeight, kWidth},
                       [&](int i) { return std::invoke(read, world, Cell(i % kWidth, i / kWidth)); });
  };
}

template <class T>
Array<T> array_of(std::span<const T> values) {
  return copy_of(values.data(), {std::ssize(values)});
}

std::array<int, 2> point(Cell cell) { return {cell.x(), cell.y()}; }

Array<bool> on_frost(const World& world) {
  return tabulate<bool>({world.agents()}, [&](int slot) { return world.frozen(world.villagers()[slot].cell); });
}

Array<int16_t> planted(const World& world) {
  std::vector<std::array<int, 3>> rows;
  for (const Thing& thing : world.things().list()) {
    if (thing.kind == Kind::kLantern) {
      rows.push_back({thing.cell.x(), thing.cell.y(), thing.planter});
    }
  }
  return tabulate<int16_t>({std::ssize(rows)}, [&](int row) { return rows[row]; });
}

void bind_state(MirrorClass& mirror) {
  def_reading(mirror, "seed", &World::seed, "The seed of the world and of its stock villagers.");
  def_reading(mirror, "teams", &World::teams, "The number of villages.");
  def_reading(mirror, "agents", &World::agents, "The number of villagers. Slots 6k to 6k + 5 are team k.");
  def_reading(mirror, "max_ticks", &World::max_ticks, "The length of the game.");
  def_reading(mirror, "tick", &World::tick, "The ticks played so far.");
  def_reading(mirror, "done", &World::over, "Whether the last tick has been played or every villager is dead.");
  def_reading(mirror, "scores", [](const World& world) { return array_of(world.scores()); }, "float64[agents].");

  def_reading(mirror, "positions", per_villager<int16_t>([](const Villager& each) { return point(each.cell); }),
              "int16[agents, 2], as x, y. The dead keep their last position.");
  def_reading(mirror, "facing", per_villager<uint8_t>(&Villager::facing), "uint8[agents], as a Direction.");
  def_reading(mirror, "hp", per_villager<uint8_t>(&Villager::hp), "uint8[agents].");
  def_reading(mirror, "inventory", per_villager<int16_t>(&Villager::items), "int16[agents, 9], indexed by Item.");
  def_reading(mirror, "dead", per_villager<bool>(&Villager::dead), "bool[agents]. Most deaths end within their tick.");
  def_reading(mirror, "deaths", per_villager<int16_t>(&Villager::deaths), "int16[agents]: the deaths so far.");
  def_reading(mirror, "weaves", per_villager<int16_t>(&Villager::weaves),
              "int16[agents]: the uses of any loom so far.");
  def_reading(mirror, "on_frost", on_frost, "bool[agents]: whether its position is frozen.");
  def_reading(mirror, "failed", per_villager<bool>(&Villager::failed),
              "bool[agents]: whether the last action failed. An attack that hits nothing has failed.");

  const auto home = [](const World& world, int team) { return world.house_building(team, Kind::kAssembler); };
  def_reading(mirror, "homes", per_team<int16_t>([=](const World& w, int team) { return point(home(w, team).cell); }),
              "int16[teams, 2]: each assembler's x, y.");
  def_reading(mirror, "hearts", per_team<int16_t>([=](const World& w, int team) { return home(w, team).hearts; }),
              "int16[teams]: the respawns left in each assembler.");
  def_reading(mirror, "lanterns", per_team<int16_t>(&World::lanterns), "int16[teams]: the lanterns planted.");
  def_reading(mirror, "loom_uses",
              per_team<int16_t>([](const World& w, int team) { return w.house_building(team, Kind::kLoom).uses; }),
              "int16[teams]: how often anyone has used each village's loom.");
  def_reading(mirror, "planted", planted, "int16[lanterns, 3]: each lantern's x and y, and the slot that planted it.");
}

void bind_maps(MirrorClass& mirror) {
  def_reading(mirror, "terrain",
              per_cell<uint8_t>([](const World& world, Cell cell) { return world.board().terrain(cell); }),
              "uint8[112, 196], as a Terrain. Maps are indexed [y, x].");
  def_reading(mirror, "things", per_cell<uint8_t>(&World::kind_at), "uint8[112, 196], as a Thing.");
  def_reading(mirror, "owners",
              per_cell<uint8_t>([](const World& world, Cell cell) { return world.board().occupant(cell).team(); }),
              "uint8[112, 196]: the team of the villager or lantern on each cell, or 255.");
  def_reading(mirror, "frozen", per_cell<bool>(&World::frozen),
              "bool[112, 196]. Worked out when asked for, which takes milliseconds.");
  def_reading(mirror, "colours", per_cell<float>(&World::colour), "float32[112, 196, 3]. Worked out as `frozen` is.");
}

void bind_play(MirrorClass& mirror) {
  mirror.def(
      "stock_actions",
      [](LockedMirror& self) { return self.with([](Mirror& m) { return array_of(m.stock_actions()); }); },
      "What the stock villagers would do now, as uint8[agents]. Asking again in the same tick gives the same answer.");
  mirror.def(
      "step",
      [](LockedMirror& self, const py::object& actions) {
        const auto array = action_array(actions);
        return self.with([&](Mirror& m) {
          m.step(values_of(array, "actions", {m.world().agents()}));
          return array_of(m.world().rewards());
        });
      },
      "actions"_a,
      "Plays a tick of uint8[agents] and returns its rewards, float32[agents]. A byte over 63 does nothing.");
  mirror.def(
      "run",
      [](LockedMirror& self, const py::object& tape) {
        const auto array = action_array(tape);
        const auto actions =
            values_of(array, "tape", {kAnyLength, self.with([](Mirror& m) { return m.world().agents(); })});
        self.without_gil([&](Mirror& m) { m.run(actions); });
      },
      "tape"_a, "Plays uint8[ticks, agents] without the GIL. It stops early if every villager dies.");
  mirror.def(
      "run_stock",
      [](LockedMirror& self, std::optional<int> ticks) {
        self.without_gil([&](Mirror& m) { m.run_stock(ticks.value_or(kMaxTicks)); });
      },
      "ticks"_a = py::none(), "Lets the stock villagers play, without the GIL, to the end or for at most `ticks`.");
  mirror.def_property_readonly(
      "tape",
      [](LockedMirror& self) {
        return self.with([](Mirror& m) { return copy_of(m.tape().data(), {m.world().tick(), m.world().agents()}); });
      },
      "uint8[tick, agents]: every action played so far.");
}

void bind_copying(MirrorClass& mirror) {
  const auto clone = [](LockedMirror& self) {
    return self.with([](const Mirror& m) { return std::make_unique<LockedMirror>(std::in_place, m); });
  };
  mirror.def("clone", clone, "An independent copy, stock villagers included.");
  mirror.def("__copy__", clone);
  mirror.def("__deepcopy__", [=](LockedMirror& self, const py::object&) { return clone(self); }, "memo"_a);
  mirror.def(py::pickle([](LockedMirror& self) { return py::bytes(self.with(&Mirror::save)); },
                        [](const py::bytes& saved) { return std::make_unique<LockedMirror>(Mirror::load(saved)); }));
}

std::string describe(const Mirror& mirror) {
  const World& world = mirror.world();
  return "<Mirror(seed=" + std::to_string(world.seed()) + ", teams=" + std::to_string(world.teams()) +
         ", max_ticks=" + std::to_string(world.max_ticks()) + ") at tick " + std::to_string(world.tick()) + ">";
}

}  // namespace

void bind_tribal_village(py::module_& core) {
  py::module_ module = core.def_submodule("tribal_village", "An exact copy of Tribal Village 0.1.30.");
  module.attr("WIDTH") = kWidth;
  module.attr("HEIGHT") = kHeight;
  module.attr("TEAM_SIZE") = kTeamSize;
  module.attr("MAX_TICKS") = kMaxTicks;
  module.attr("FULL_LOAD") = kFullLoad;
  module.attr("HARVEST") = kHarvest;
  module.attr("LOOM_COOLDOWN") = kLoomCooldown;
  MirrorClass mirror(module, "Mirror", "One game, with its stock villagers. Every array that it returns is a copy.");
  mirror.def(py::init([](int64_t seed, int teams, int max_ticks) {
               return std::make_unique<LockedMirror>(std::in_place, seed, teams, max_ticks);
             }),
             "seed"_a, "teams"_a = 3, "max_ticks"_a = 2000);
  mirror.def("__repr__", [](LockedMirror& self) { return self.with(describe); });
  bind_state(mirror);
  bind_maps(mirror);
  bind_audit(module);
  bind_play(mirror);
  bind_copying(mirror);
  bind_training(module, mirror);
}

}  // namespace cogas::bindings::for_tribal_village
