#include "tribal_village/world/batch.h"

#include <utility>

namespace cogas::tribal_village {

Batch::Batch(int games, int64_t seed, int teams, int max_ticks) : next_seed_(within("seed", seed, 1, kMaxSeed)) {
  mirrors_.reserve(within("games", games, 1, kMaxGames));
  for (int game = 0; game < games; ++game) {
    mirrors_.emplace_back(take_seed(), teams, max_ticks);
  }
}

int Batch::take_seed() { return std::exchange(next_seed_, next_seed_ % kMaxSeed + 1); }

void Batch::observe(Observations into) const {
  for (size_t game = 0; game < mirrors_.size(); ++game) {
    observe(game, into);
  }
}

void Batch::observe(size_t game, Observations into) const {
  const size_t first = game * agents();
  tribal_village::observe(mirrors_[game].world(), into.windows.subspan(first), into.statuses.subspan(first));
}

void Batch::stock_actions(std::span<Action> into) {
  auto end = into.begin();
  for (Mirror& mirror : mirrors_) {
    end = std::ranges::copy(mirror.stock_actions(), end).out;
  }
}

void Batch::step(std::span<const Action> actions, Observations into, std::span<float> rewards, std::span<bool> ended) {
  for (size_t game = 0; game < mirrors_.size(); ++game) {
    Mirror& mirror = mirrors_[game];
    const size_t first = game * agents();
    mirror.step(actions.subspan(first, agents()));
    std::ranges::copy(mirror.world().rewards(), rewards.subspan(first).begin());
    ended[game] = mirror.world().over();
    if (ended[game]) {
      mirror = Mirror(take_seed(), mirror.world().teams(), mirror.world().max_ticks());
    }
    observe(game, into);  // While this game is in the cache.
  }
}

}  // namespace cogas::tribal_village
