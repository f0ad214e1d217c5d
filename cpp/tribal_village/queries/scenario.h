// A world as it would be if some guess about the rivals were right.
#pragma once
#include <memory>
#include <span>
#include <vector>

#include "tribal_village/world/world.h"

namespace cogas::tribal_village {

using Orders = std::array<Action, kMaxVillagers>;

// A village is on tape, as the bundled player is, or follows the orders given to it. Without orders it stands still.
// Mistakes throw std::invalid_argument.
class Scenario {
 public:
  // `tape` is every action of the all-stock game, tick after tick.
  Scenario(World world, std::shared_ptr<const std::vector<Action>> tape, std::span<const int> taped_teams);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Villager& villager(int slot) const { return world_.villagers()[checked_slot(slot)]; }
  [[nodiscard]] int checked_slot(int slot) const;
  [[nodiscard]] int checked_team(int team) const;

  // What everyone will do on the coming tick, as far as is known.
  [[nodiscard]] const Orders& orders() const { return orders_; }
  // What the villages on tape do in the step from `tick`. Everyone else waits.
  [[nodiscard]] Orders taped_orders(int tick) const;

  void order(int team, std::span<const Action> actions);
  void step();  // Does nothing once the game is over.

  [[nodiscard]] Scenario restarted() const;  // At tick 0, with no team on tape.
  // These two take a tick that has been played: by this scenario, and by `other`, which must have the same teams.
  [[nodiscard]] Action played(int tick, int slot) const { return played_[tick * world_.agents() + slot]; }
  void repeat(const Scenario& other);

 private:
  World world_;
  std::shared_ptr<const std::vector<Action>> tape_;
  std::vector<int> taped_teams_;
  Orders orders_{};
  std::vector<Action> played_;  // Tick after tick.
};

}  // namespace cogas::tribal_village
