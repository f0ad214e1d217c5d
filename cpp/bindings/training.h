// What every game's Batch has in Python.
#pragma once
#include <pybind11/pybind11.h>

#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "bindings/arrays.h"
#include "bindings/locked.h"
#include "training/batch.h"

namespace cogas::bindings {

using ArrayShape = std::vector<pybind11::ssize_t>;

inline ArrayShape extended(ArrayShape shape, std::initializer_list<pybind11::ssize_t> more) {
  shape.insert(shape.end(), more);
  return shape;
}

template <class Entry, class T>
std::span<Entry> entries_of(Array<T>& array) {
  return {reinterpret_cast<Entry*>(array.mutable_data()), array.nbytes() / sizeof(Entry)};
}

template <class Batch>
ArrayShape agents_of(Locked<Batch>& batch) {
  return batch.with([](Batch& each) { return ArrayShape{std::ssize(each.games()), each.agents()}; });
}

// Binds all but the constructor. `Observations` makes new arrays for agents that are arranged in a shape; a call of
// it with a game and its first agent fills their part, with no need of the GIL; and `arrays()` is a tuple of them.
template <class Setup, class Observations>
auto bind_batch(pybind11::module_& module) {
  using namespace pybind11::literals;
  using Batch = training::Batch<Setup>;
  using Game = Batch::Game;

  const auto observe = [](Locked<Batch>& self) {
    const Observations seen(agents_of(self));
    self.without_gil([&](const Batch& batch) { batch.observe(seen); });
    if constexpr (std::tuple_size_v<decltype(seen.arrays())> == 1) {
      return std::get<0>(seen.arrays());
    } else {
      return seen.arrays();
    }
  };
  const auto step = [](Locked<Batch>& self, const pybind11::object& actions) {
    const ArrayShape agents = agents_of(self);
    const auto array = action_array(actions, Setup::kActions - 1);
    const auto chosen = values_of(array, "actions", {agents[0], agents[1]});
    const Observations seen(agents);
    Array<float> rewards(agents);
    Array<bool> ended(agents[0]);
    self.without_gil([&, paid = entries_of<float>(rewards), over = entries_of<bool>(ended)](Batch& batch) {
      batch.step(chosen, paid, over, seen);
    });
    return std::tuple_cat(seen.arrays(), std::tuple(rewards, ended));
  };
  const auto clone = [](Locked<Batch>& self, int game) {
    return self.with([&](Batch& batch) {
      const Game& chosen = batch.games()[training::checked("game", game, 0, std::ssize(batch.games()) - 1)];
      return std::make_unique<Locked<Game>>(std::in_place, chosen);
    });
  };
  pybind11::class_<Locked<Batch>> bound(
      module, "Batch", "Many games side by side, on the seeds from `seed` on. It plays without the GIL.");
  bound.def("observe", observe, "The Mirror's observations, for each game.");
  bound.def("step", step, "actions"_a,
            "Plays uint8[games, agents]. Returns the observations, the rewards and, as bool[games], which games ended. "
            "Such a game has given way to one on the next unused seed, and its observations are of the new game.");
  bound.def("clone", clone, "game"_a, "An independent copy of one game.");
  return bound;
}

}  // namespace cogas::bindings
