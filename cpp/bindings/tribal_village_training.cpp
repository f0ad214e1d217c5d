#include <memory>
#include <tuple>
#include <vector>

#include "bindings/tribal_village.h"
#include "tribal_village/world/batch.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings {
namespace {

using namespace tribal_village;
using LockedBatch = Locked<Batch>;
using Shape = std::vector<py::ssize_t>;

template <class Entry, class T>
std::span<Entry> entries_of(Array<T>& array) {
  return {reinterpret_cast<Entry*>(array.mutable_data()), array.nbytes() / sizeof(Entry)};
}

Shape extended(Shape shape, std::initializer_list<py::ssize_t> more) {
  shape.insert(shape.end(), more);
  return shape;
}

// New arrays for the observations of villagers that are arranged in this shape.
struct ObservationArrays {
  explicit ObservationArrays(const Shape& villagers)
      : windows(extended(villagers, {kWindowSide, kWindowSide, sizeof(WindowCell)})),
        statuses(extended(villagers, {sizeof(Status) / sizeof(int16_t)})) {}

  Array<uint8_t> windows;
  Array<int16_t> statuses;
  Batch::Observations entries{entries_of<Window>(windows), entries_of<Status>(statuses)};
};

Shape villagers_of(LockedBatch& batch) {
  return batch.with([](const Batch& b) { return Shape{std::ssize(b.mirrors()), b.agents()}; });
}

auto observe_mirror(LockedMirror& mirror) {
  const ObservationArrays seen({mirror.with([](const Mirror& m) { return m.world().agents(); })});
  mirror.with([&](const Mirror& m) { observe(m.world(), seen.entries.windows, seen.entries.statuses); });
  return std::tuple(seen.windows, seen.statuses);
}

auto observe_batch(LockedBatch& batch) {
  const ObservationArrays seen(villagers_of(batch));
  batch.without_gil([&](const Batch& b) { b.observe(seen.entries); });
  return std::tuple(seen.windows, seen.statuses);
}

auto step_batch(LockedBatch& batch, const py::object& actions) {
  const Shape villagers = villagers_of(batch);
  const auto array = action_array(actions);
  const auto chosen = values_of(array, "actions", {villagers[0], villagers[1]});
  const ObservationArrays seen(villagers);
  Array<float> rewards(villagers);
  Array<bool> ended(villagers[0]);
  batch.without_gil([&, paid = entries_of<float>(rewards), over = entries_of<bool>(ended)](Batch& b) {
    b.step(chosen, seen.entries, paid, over);
  });
  return std::tuple(seen.windows, seen.statuses, rewards, ended);
}

Array<Action> stock_actions(LockedBatch& batch) {
  Array<Action> actions(villagers_of(batch));
  batch.without_gil([into = entries_of<Action>(actions)](Batch& b) { b.stock_actions(into); });
  return actions;
}

std::unique_ptr<LockedMirror> clone_game(LockedBatch& batch, int game) {
  return batch.with([&](const Batch& b) {
    const int last = static_cast<int>(b.mirrors().size()) - 1;
    return std::make_unique<LockedMirror>(std::in_place, b.mirrors()[within("game", game, 0, last)]);
  });
}

}  // namespace

void bind_training(py::module_& module, py::class_<LockedMirror>& mirror) {
  mirror.def("observe", observe_mirror,
             "Each villager's window, uint8[agents, 11, 11, 4], and status, int16[agents, 17].");

  py::class_<LockedBatch>(module, "Batch",
                          "Many games side by side, on the seeds from `seed` on. It plays without the GIL.")
      .def(py::init([](int games, int64_t seed, int teams, int max_ticks) {
             return std::make_unique<LockedBatch>(std::in_place, games, seed, teams, max_ticks);
           }),
           "games"_a, "seed"_a = 1, "teams"_a = 3, "max_ticks"_a = 2000)
      .def("observe", observe_batch, "The windows and statuses of Mirror.observe, for each game.")
      .def("stock_actions", stock_actions, "What the stock villagers would do now, as uint8[games, agents].")
      .def("step", step_batch, "actions"_a,
           "Plays uint8[games, agents]. Returns windows, statuses, rewards and, as bool[games], which games ended. "
           "Such a game has given way to one on the next unused seed, and its observations are of the new game.")
      .def("clone", clone_game, "game"_a, "An independent copy of one game.");
}

}  // namespace cogas::bindings
