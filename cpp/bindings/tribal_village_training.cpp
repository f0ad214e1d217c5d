#include <algorithm>
#include <memory>
#include <tuple>

#include "bindings/training.h"
#include "bindings/tribal_village.h"
#include "tribal_village/world/observation.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_tribal_village {
namespace {

using namespace tribal_village;

struct BatchSetup {
  using Game = Mirror;
  static constexpr int64_t kFirstSeed = 1;
  static constexpr int64_t kLastSeed = kMaxSeed;
  static constexpr int kActions = 256;  // Those over 63 do nothing.

  [[nodiscard]] Mirror start(int64_t seed) const { return {seed, teams, max_ticks}; }
  [[nodiscard]] int agents() const { return teams * kTeamSize; }

  static bool step(Mirror& mirror, std::span<const Action> actions, std::span<float> rewards) {
    mirror.step(actions);
    std::ranges::copy(mirror.world().rewards(), rewards.begin());
    return mirror.world().over();
  }

  int teams;
  int max_ticks;
};

using VillageBatch = training::Batch<BatchSetup>;

struct ObservationArrays {
  explicit ObservationArrays(const ArrayShape& villagers)
      : windows(extended(villagers, {kWindowSide, kWindowSide, sizeof(WindowCell)})),
        statuses(extended(villagers, {sizeof(Status) / sizeof(int16_t)})) {}

  void operator()(const Mirror& mirror, size_t first) const {
    observe(mirror.world(), each_window.subspan(first), each_status.subspan(first));
  }
  [[nodiscard]] auto arrays() const { return std::tuple(windows, statuses); }

  Array<uint8_t> windows;
  Array<int16_t> statuses;
  std::span<Window> each_window = entries_of<Window>(windows);
  std::span<Status> each_status = entries_of<Status>(statuses);
};

auto observe_mirror(LockedMirror& mirror) {
  const ObservationArrays seen({mirror.with([](const Mirror& m) { return m.world().agents(); })});
  mirror.with([&](const Mirror& m) { seen(m, 0); });
  return seen.arrays();
}

Array<Action> stock_actions(Locked<VillageBatch>& self) {
  Array<Action> actions(agents_of(self));
  self.without_gil([into = actions.mutable_data()](VillageBatch& batch) mutable {
    for (Mirror& mirror : batch.games()) {
      into = std::ranges::copy(mirror.stock_actions(), into).out;
    }
  });
  return actions;
}

}  // namespace

void bind_training(py::module_& module, py::class_<LockedMirror>& mirror) {
  mirror.def("observe", observe_mirror,
             "Each villager's window, uint8[agents, 11, 11, 4], and status, int16[agents, 17].");
  bind_batch<BatchSetup, ObservationArrays>(module)
      .def(py::init([](int games, int64_t seed, int teams, int max_ticks) {
             return std::make_unique<Locked<VillageBatch>>(std::in_place, BatchSetup{teams, max_ticks}, games, seed);
           }),
           "games"_a, "seed"_a = 1, "teams"_a = 3, "max_ticks"_a = 2000)
      .def("stock_actions", stock_actions, "What the stock villagers would do now, as uint8[games, agents].");
}

}  // namespace cogas::bindings::for_tribal_village
