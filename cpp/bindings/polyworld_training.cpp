#include <memory>
#include <tuple>

#include "bindings/polyworld.h"
#include "bindings/training.h"
#include "cogs_vs_clips/world/observation.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_polyworld {
namespace {

using namespace cogs_vs_clips::polyworld;

struct BatchSetup {
  using Game = World;
  static constexpr std::int64_t kFirstSeed = 0;
  static constexpr std::int64_t kLastSeed = UINT32_MAX;
  static constexpr int kActions = Action::kActions;

  [[nodiscard]] World start(std::int64_t seed) const {
    return {static_cast<std::int32_t>(seed), static_cast<std::int32_t>(seed), four_score};
  }
  [[nodiscard]] int agents() const { return four_score ? kMaxSeats : kTeamSize; }

  // A reward is what the tick adds to the seat's score.
  bool step(World& world, std::span<const std::uint8_t> actions, std::span<float> rewards) const {
    world.play(actions);
    for (int slot = 0; slot < world.seats(); ++slot) {
      rewards[slot] = static_cast<float>(world.holdings(owner_of(slot)).junctions) / kTicks;
    }
    return world.tick() == max_ticks;
  }

  bool four_score;
  int max_ticks;
};

struct TokenArray {
  explicit TokenArray(const ArrayShape& seats) : tokens(extended(seats, {kTokens, kTokenBytes})) {}

  void operator()(const World& world, std::size_t first) const { observe(world, bytes + (first * kObservationBytes)); }
  [[nodiscard]] auto arrays() const { return std::tuple(tokens); }

  Array<std::uint8_t> tokens;
  std::uint8_t* bytes = tokens.mutable_data();
};

}  // namespace

void bind_polyworld_training(py::module_& module) {
  const auto make = [](int games, std::int64_t seed, bool four_score, int max_ticks) {
    training::checked("max_ticks", max_ticks, 1, kTicks);
    return std::make_unique<Locked<training::Batch<BatchSetup>>>(std::in_place, BatchSetup{four_score, max_ticks},
                                                                 games, seed);
  };
  bind_batch<BatchSetup, TokenArray>(module).def(py::init(make), "games"_a, "seed"_a = 1, "four_score"_a = false,
                                                 "max_ticks"_a = kTicks);
}

}  // namespace cogas::bindings::for_polyworld
