#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace cogas::training {

// Throws std::invalid_argument, naming the value, unless it is from `low` to `high`.
inline std::int64_t checked(const std::string& name, std::int64_t value, std::int64_t low, std::int64_t high) {
  if (value < low || value > high) {
    throw std::invalid_argument(name + " must be from " + std::to_string(low) + " to " + std::to_string(high) +
                                ", not " + std::to_string(value));
  }
  return value;
}

// Many games side by side. A game that ends gives way at once to one on the next unused seed.
// Every span holds the entries of all games, one game after another.
//
// A Setup describes the games. It has the type `Game`, the seeds from `kFirstSeed` to `kLastSeed`, the number of
// actions `kActions`, and:
//   Game start(int64_t seed) const;
//   int agents() const;
//   bool step(Game&, span<const uint8_t> actions, span<float> rewards) const;  // Whether the game has ended.
template <class Setup>
class Batch {
 public:
  using Game = Setup::Game;
  static constexpr int kMaxGames = 4096;

  // The first games have the seeds from `seed` on. Throws std::invalid_argument for a value out of range.
  Batch(Setup setup, int games, std::int64_t seed)
      : setup_(setup), next_seed_(checked("seed", seed, Setup::kFirstSeed, Setup::kLastSeed)) {
    games_.reserve(checked("games", games, 1, kMaxGames));
    while (std::ssize(games_) < games) {
      games_.push_back(start());
    }
  }

  [[nodiscard]] std::span<Game> games() { return games_; }
  [[nodiscard]] int agents() const { return setup_.agents(); }

  // Calls observe(game, index of its first agent) for each game.
  template <class Observe>
  void observe(const Observe& observe) const {
    for (std::size_t game = 0; game < games_.size(); ++game) {
      observe(games_[game], game * agents());
    }
  }

  // Where `ended` is set, the rewards are the old game's last, and the new game is observed. Throws
  // std::invalid_argument, and plays nothing, for an action out of range.
  template <class Observe>
  void step(std::span<const std::uint8_t> actions, std::span<float> rewards, std::span<bool> ended,
            const Observe& observe) {
    const std::vector chosen(actions.begin(), actions.end());  // So that no other thread changes what was checked.
    checked("an action", std::ranges::max(chosen), 0, Setup::kActions - 1);
    for (std::size_t game = 0; game < games_.size(); ++game) {
      const std::size_t first = game * agents();
      ended[game] =
          setup_.step(games_[game], std::span(chosen).subspan(first, agents()), rewards.subspan(first, agents()));
      if (ended[game]) {
        games_[game] = start();
      }
      observe(games_[game], first);  // While this game is in the cache.
    }
  }

 private:
  Game start() {
    return setup_.start(std::exchange(next_seed_, next_seed_ == Setup::kLastSeed ? Setup::kFirstSeed : next_seed_ + 1));
  }

  Setup setup_;
  std::int64_t next_seed_;
  std::vector<Game> games_;
};

}  // namespace cogas::training
