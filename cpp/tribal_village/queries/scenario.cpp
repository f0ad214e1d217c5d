#include "tribal_village/queries/scenario.h"

#include <stdexcept>
#include <string>
#include <utility>

namespace cogas::tribal_village {

Scenario::Scenario(World world, std::shared_ptr<const std::vector<Action>> tape, std::span<const int> taped_teams)
    : world_(std::move(world)), tape_(std::move(tape)) {
  for (const int team : taped_teams) {
    taped_teams_.push_back(checked_team(team));
  }
  orders_ = taped_orders(world_.tick());
}

int Scenario::checked_slot(int slot) const {
  if (slot < 0 || slot >= world_.agents()) {
    throw std::invalid_argument("this game has no slot " + std::to_string(slot));
  }
  return slot;
}

int Scenario::checked_team(int team) const {
  if (team < 0 || team >= world_.teams()) {
    throw std::invalid_argument("this game has no team " + std::to_string(team));
  }
  return team;
}

Orders Scenario::taped_orders(int tick) const {
  Orders orders{};
  const int row = tick * world_.agents();
  if (row < std::ssize(*tape_)) {
    for (const int team : taped_teams_) {
      std::copy_n(tape_->begin() + row + team * kTeamSize, kTeamSize, orders.begin() + team * kTeamSize);
    }
  }
  return orders;
}

void Scenario::order(int team, std::span<const Action> actions) {
  if (actions.size() != kTeamSize) {
    throw std::invalid_argument("a team's orders are six actions");
  }
  std::ranges::copy(actions, orders_.begin() + checked_team(team) * kTeamSize);
}

void Scenario::step() {
  if (!world_.over()) {
    const auto actions = std::span(orders_).first(world_.agents());
    world_.step(actions);
    played_.insert(played_.end(), actions.begin(), actions.end());
    orders_ = taped_orders(world_.tick());
  }
}

Scenario Scenario::restarted() const { return {World(world_.seed(), world_.teams(), world_.max_ticks()), tape_, {}}; }

void Scenario::repeat(const Scenario& other) {
  std::copy_n(other.played_.begin() + world_.tick() * world_.agents(), world_.agents(), orders_.begin());
  step();
}

}  // namespace cogas::tribal_village
