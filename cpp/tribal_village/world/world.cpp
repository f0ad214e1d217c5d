// The order of a tick, and its wounds, respawns and rewards.
#include "tribal_village/world/world.h"

#include <stdexcept>
#include <string>

#include "tribal_village/world/landscape.h"

namespace cogas::tribal_village {
namespace {

constexpr float kDeathReward = -5.0F;
constexpr float kLivingReward = -0.01F;
constexpr float kLanternIncome = 0.02F;  // For each tick, shared by the team.

void loot(Villager& looter, const Villager& victim) {
  for (int item = 0; item < kItems; ++item) {
    if (looter.items[item] < kFullLoad) {
      looter.items[item] = static_cast<int16_t>(std::min(kFullLoad, looter.items[item] + victim.items[item]));
    }
  }
}

}  // namespace

int within(const std::string& name, int64_t value, int low, int high) {
  if (value < low || value > high) {
    throw std::invalid_argument(name + " must be from " + std::to_string(low) + " to " + std::to_string(high) +
                                ", not " + std::to_string(value));
  }
  return static_cast<int>(value);
}

World::World(int64_t seed, int teams, int max_ticks)
    : seed_(within("seed", seed, 1, kMaxSeed)),
      teams_(within("teams", teams, kMinTeams, kMaxTeams)),
      max_ticks_(within("max_ticks", max_ticks, 1, kMaxTicks)) {
  shape_landscape(board_, seed_);
  settle();
}

void World::step(std::span<const Action> actions) {
  if (static_cast<int>(actions.size()) != agents()) {
    throw std::invalid_argument("a tick needs one action for each villager");
  }
  if (over()) {
    throw std::invalid_argument("the game ended on tick " + std::to_string(tick_));
  }
  Random random(++tick_);  // The seed plays no part in a tick's draws.
  rewards_.fill(0);
  act(actions);
  keep_up();
  grow_tumors(random);
  hurt_neighbours(random);
  respawn();
  pay();
  tints_.end_tick(villagers());
}

Kind World::kind_at(Cell cell) const {
  const Occupant occupant = board_.occupant(cell);
  if (occupant.is_nothing()) return Kind::kNothing;
  if (occupant.is_tumor()) return Kind::kTumor;
  if (occupant.is_lantern()) return Kind::kLantern;
  if (occupant.is_villager()) return Kind::kVillager;
  if (occupant.is_building()) return buildings_[occupant.building_index()].kind;
  return occupant.is_spawner() ? Kind::kSpawner : Kind::kWall;
}

// Returns whether the wound was lethal. A swap can leave a dead villager on the board, to be killed again.
bool World::wound(int slot, Villager* attacker) {
  Villager& victim = villagers_[slot];
  if (victim.items[kArmor] > 0) {
    --victim.items[kArmor];
  } else if (victim.hp > 0) {
    --victim.hp;
  }
  if (victim.hp > 0) {
    return false;
  }
  if (attacker != nullptr) {
    loot(*attacker, victim);
  }
  if (!victim.just_died) {
    board_.clear(victim.cell);
    dead_ += victim.dead ? 0 : 1;
    victim.dead = victim.just_died = true;
    victim.items = {};
    ++victim.deaths;
    rewards_[slot] += kDeathReward;
  }
  return true;
}

void World::keep_up() {
  if (dead_ > 0) {
    for (Villager& villager : villagers_) {
      villager.just_died = false;
    }
  }
  if (tick_ == max_ticks_) {
    for (int slot = 0; slot < agents(); ++slot) {
      rewards_[slot] += static_cast<float>(assembler(team_of(slot)).hearts) / kTeamSize;
    }
  }
}

void World::respawn() {
  for (int slot = 0; dead_ > 0 && slot < agents(); ++slot) {
    Villager& villager = villagers_[slot];
    Building& home = assembler(team_of(slot));
    if (!villager.dead || home.hearts == 0) {
      continue;
    }
    --home.hearts;  // Lost if there is no room.
    if (const auto cell = board_.first_free_around(home.cell, kHouseRadius)) {
      villager.cell = *cell;
      villager.hp = kFullHealth;
      villager.dead = villager.just_died = false;
      board_.put(*cell, Occupant::villager(slot));
      --dead_;
    }
  }
}

void World::pay() {
  for (int team = 0; team < teams_; ++team) {
    const float income = static_cast<float>(lanterns_[team]) * kLanternIncome / kTeamSize;
    for (int slot = team * kTeamSize; slot < (team + 1) * kTeamSize; ++slot) {
      if (!villagers_[slot].dead) {
        rewards_[slot] = rewards_[slot] + kLivingReward + income;
      }
      scores_[slot] += rewards_[slot];
    }
  }
}

}  // namespace cogas::tribal_village
