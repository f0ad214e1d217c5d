// No method of World releases the GIL, which therefore keeps threads apart.
#include <pybind11/typing.h>

#include <functional>
#include <tuple>

#include "bindings/lantern_types.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_lantern {
namespace {

using namespace lantern;

constexpr int kLongestAct = 10'000 * kTurnTicks;

using EventRow = std::tuple<int, int, int, int, Point, Point, int>;

std::vector<EventRow> rows_of(const std::vector<Event>& events) {
  std::vector<EventRow> rows;
  rows.reserve(events.size());
  for (const Event& e : events) rows.emplace_back(e.kind, e.tick, e.slot, e.subject, e.at, e.from, e.amount);
  return rows;
}

std::array<int, 4> row_of(const Rect& rect) { return {rect.x, rect.y, rect.w, rect.h}; }

// Binds a question about one seat.
template <class Question>
auto of_slot(Question question) {
  return [question](const World& world, int slot) { return std::invoke(question, world, slot_from(slot)); };
}

py::typing::Dict<py::str, py::object> shapes() {
  std::vector<std::array<int, 4>> obstacles;
  std::ranges::transform(kObstacles, std::back_inserter(obstacles), row_of);
  std::vector<std::array<Point, 3>> nooks;
  std::ranges::transform(kNooks, std::back_inserter(nooks), [](Nook n) { return std::array{n.anchor, n.from, n.to}; });
  return py::dict("width"_a = kWidth, "height"_a = kHeight, "obstacles"_a = obstacles, "pen"_a = row_of(kPen),
                  "pen_sides"_a = std::array{row_of(kPenSides[0]), row_of(kPenSides[1])}, "door"_a = row_of(kDoor),
                  "hider_spawns"_a = kHiderSpawns, "seeker_spawns"_a = kSeekerSpawns, "caught_pen"_a = kCaughtPen,
                  "crates"_a = kCrateStarts, "nooks"_a = nooks);
}

void bind_facts(py::module_& module) {
  module.def("shapes", shapes, "The coordinates of the Vault.");
  module.def("noise_radii", [] { return kNoiseRadius; });
  module.def("noise_jitters", [] { return kNoiseJitter; });
  module.def("bearing", [](Point start, Point end) { return bearing(end - start); }, "start"_a, "end"_a);
  module.def(
      "draws",
      [](std::uint64_t seed, int count) {
        std::uint64_t state = seeded(seed);
        std::vector<std::uint32_t> values(within(count, 0, kLongestAct, "count"));
        std::ranges::generate(values, [&state] { return draw(state); });
        return values;
      },
      "seed"_a, "count"_a, "The first outputs of the game's generator.");
}

void bind_cog(py::module_& module) {
  py::class_<Cog>(module, "Cog", "A copy of one cog's state.")
      .def_property_readonly("pixel", &Cog::pixel)
      .def_property_readonly("found", &Cog::found)
      .def_readonly("position", &Cog::position, "In 1/256 px, as is the velocity.")
      .def_readonly("velocity", &Cog::velocity)
      .def_readonly("aim", &Cog::aim)
      .def_readonly("crawling", &Cog::crawling)
      .def_readonly("streak", &Cog::streak)
      .def_readonly("found_by", &Cog::found_by)
      .def_readonly("tagged", &Cog::tagged)
      .def_readonly("locks_used", &Cog::locks_used)
      .def_readonly("work_crate", &Cog::work_crate);
  py::class_<Tally>(module, "Tally", "A copy of one seat's counts over both halves.")
      .def_readonly("hidden_ticks", &Tally::hidden_ticks)
      .def_readonly("finds", &Tally::finds)
      .def_readonly("pushes", &Tally::pushes)
      .def_readonly("locks", &Tally::locks)
      .def_readonly("breaks", &Tally::breaks);
}

void bind_play(py::class_<World>& world) {
  world
      .def(py::init([](int build_ticks, int hunt_ticks, int crate_body, std::optional<std::uint64_t> seed) {
             return World(
                 {within(build_ticks, 1, kLongestAct, "build_ticks"), within(hunt_ticks, 1, kLongestAct, "hunt_ticks"),
                  within(crate_body, 0, kMostCrateBody, "crate_body")},
                 seed);
           }),
           "build_ticks"_a, "hunt_ticks"_a, "crate_body"_a, "seed"_a, "Without a seed, sounds have no jitter.")
      .def("clone", [](const World& self) { return self; })
      .def(
          "run", [](World& self, int ticks) { self.run(ticks); }, "ticks"_a)
      .def(
          "record",
          [](World& self, int ticks) {
            Journal journal;
            self.run(ticks, &journal);
            return py::bytes(reinterpret_cast<const char*>(journal.controls.data()),
                             journal.controls.size() * sizeof(Control));
          },
          "ticks"_a, "Runs, and returns the controls of those ticks.")
      .def(
          "replay",
          [](World& self, const py::bytes& bytes) {
            const std::string_view raw = bytes;
            if (raw.size() % (kSeats * sizeof(Control)) != 0) throw py::value_error("controls take 24 bytes a tick");
            std::vector<Control> controls(raw.size() / sizeof(Control));
            std::ranges::copy(raw, reinterpret_cast<char*>(controls.data()));
            Journal journal;
            self.replay(controls, &journal);
            return rows_of(journal.events);
          },
          "controls"_a, "Plays recorded controls. Returns events: kind, tick, slot, subject, at, from, amount.")
      .def(
          "place_cog",
          [](World& self, int slot, Point pixel, std::int64_t aim) {
            self.place_cog(slot_from(slot), {pixel, within(aim, 0, kFullTurn - 1, "aim")});
          },
          "slot"_a, "pixel"_a, "aim"_a)
      .def(
          "place_crate",
          [](World& self, int index, std::array<std::int64_t, 3> crate) {
            self.place_crate(within(index, 0, kCrates - 1, "index"), crate_from(crate));
          },
          "index"_a, "crate"_a)
      .def(
          "set_found", [](World& self, int slot, bool found) { self.set_found(slot_from(slot), found); }, "slot"_a,
          "found"_a)
      .def(
          "stall_cog",
          [](World& self, int slot, int eighths) { self.stall_cog(slot_from(slot), within(eighths, 0, 7, "eighths")); },
          "slot"_a, "eighths"_a,
          "Makes a cog one that has been stuck for a while, and veers so many eighths of a turn.")
      .def(
          "copy_cog", [](World& self, int slot, const World& other) { self.copy_cog(slot_from(slot), other); },
          "slot"_a, "other"_a, "Takes all of a cog's state from another world, in which it has the same role.");
}

void bind_state(py::class_<World>& world) {
  world.def_property_readonly("tick", &World::tick)
      .def_property_readonly("done", &World::done)
      .def_property_readonly("half", &World::half)
      .def_property_readonly("hunting", &World::hunting)
      .def_property_readonly("hiders", &World::hiders)
      .def_property_readonly("seekers", &World::seekers)
      .def_property_readonly("hiders_left", &World::hiders_left)
      .def_property_readonly("digest", &World::digest)
      .def_property_readonly("scene", [](const World& self) { return self.scene(); })
      .def_property_readonly("act_ticks_left", &World::act_ticks_left)
      .def_property_readonly("asked", &World::asked, "The slots that get an order in this turn.")
      .def_property_readonly("lit_hiders", &World::lit_hiders, "The pixels of the unfound hiders that are team-lit.")
      .def_property_readonly(
          "crates",
          [](const World& self) {
            std::array<std::tuple<int, int, int>, kCrates> rows;
            std::ranges::transform(self.scene().crates(), rows.begin(), [](const Crate& crate) {
              return std::tuple(crate.centre.x, crate.centre.y, static_cast<int>(crate.state));
            });
            return rows;
          },
          "Each as x, y and state.")
      .def(
          "sounds_at",
          [](const World& self, Point ear) {
            std::vector<std::tuple<int, Point, int>> rows;
            for (const Sound& sound : self.sounds()) {
              if (!sound.audible_at(ear)) continue;
              rows.emplace_back(static_cast<int>(sound.noise), sound.pixel, self.tick() - sound.born);
            }
            return rows;
          },
          "ear"_a, "The audible sounds, each as noise, pixel and age.")
      .def("hides", of_slot(&World::hides), "slot"_a)
      .def("cog", of_slot(&World::cog), "slot"_a)
      .def("pixel", of_slot([](const World& self, int slot) { return self.cog(slot).pixel(); }), "slot"_a)
      .def("tally", of_slot(&World::tally), "slot"_a)
      .def("state_code", of_slot(&World::state_code), "slot"_a)
      .def("heartbeat", of_slot(&World::heartbeat), "seeker"_a)
      .def("seekers_seen", of_slot(&World::seekers_seen), "hider"_a)
      .def("near_beams", of_slot(&World::near_beams), "hider"_a)
      .def("lit_by", &World::lit_by, "point"_a, "The lowest seeker that lights it, or -1.");
}

}  // namespace

void bind_lantern(py::module_& core) {
  auto module = core.def_submodule("lantern", "The world and geometry of Lantern.");
  bind_facts(module);
  bind_cog(module);
  bind_lantern_scene(module);
  py::class_<World> world(module, "World", "A match's state and ticks.");
  bind_play(world);
  bind_lantern_orders(module, world);
  bind_state(world);
  bind_lantern_lookahead(module);
}

}  // namespace cogas::bindings::for_lantern
