#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tribal_village/world/stock.h"
#include "tribal_village/world/world.h"

namespace cogas::tribal_village {

// A world with its stock villagers and the record of how it came about. Mistakes throw std::invalid_argument.
class Mirror {
 public:
  Mirror(int64_t seed, int teams, int max_ticks) : world_(seed, teams, max_ticks), stock_(world_.seed()) {}

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] std::span<const Action> tape() const { return tape_; }  // Every action so far, tick after tick.

  // What the stock villagers would do now. They decide once in a tick, and only in the ticks in which they are asked.
  std::span<const Action> stock_actions();

  void step(std::span<const Action> actions);
  void run(std::span<const Action> tape);  // Stops early if everyone dies. A tape past max_ticks is refused unplayed.
  void run_stock(int ticks);               // Stops at the end of the game.

  // The saved form holds only the seed and the actions, and loading plays them, so no bytes can give a broken world.
  [[nodiscard]] std::string save() const;
  static Mirror load(std::string_view saved);

 private:
  World world_;
  StockVillagers stock_;
  std::array<Action, kMaxVillagers> stock_actions_{};
  std::vector<Action> tape_;
  std::vector<uint8_t> asked_{0};  // For each tick, the present one included: whether the stock villagers decided.
};

}  // namespace cogas::tribal_village
