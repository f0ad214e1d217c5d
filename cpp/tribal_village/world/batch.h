#pragma once
#include <span>
#include <vector>

#include "tribal_village/world/mirror.h"
#include "tribal_village/world/observation.h"

namespace cogas::tribal_village {

// Many games side by side. A game that ends gives way at once to one on the next unused seed.
// Every span holds the entries of all games, one game after another.
class Batch {
 public:
  static constexpr int kMaxGames = 4096;  // A game takes about 1 MB by tick 2,000.

  // The first games have the seeds from `seed` on. Throws std::invalid_argument for a value out of range.
  Batch(int games, int64_t seed, int teams, int max_ticks);

  [[nodiscard]] std::span<const Mirror> mirrors() const { return mirrors_; }
  [[nodiscard]] int agents() const { return mirrors_.front().world().agents(); }

  struct Observations {
    std::span<Window> windows;
    std::span<Status> statuses;
  };
  void observe(Observations into) const;
  void stock_actions(std::span<Action> into);

  // Where `ended` is set, the rewards are the old game's last and the observations are the new game's first.
  void step(std::span<const Action> actions, Observations into, std::span<float> rewards, std::span<bool> ended);

 private:
  int take_seed();
  void observe(size_t game, Observations into) const;

  int next_seed_;
  std::vector<Mirror> mirrors_;
};

}  // namespace cogas::tribal_village
