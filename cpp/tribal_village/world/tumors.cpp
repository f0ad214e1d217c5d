// How tumors are born, spread and hurt.
#include "tribal_village/world/world.h"

namespace cogas::tribal_village {
namespace {

constexpr double kBranchChance = 0.1;
constexpr double kWoundChance = 1.0 / 3.0;
constexpr int kSpawnPeriod = 201;
constexpr int kSpawnRadius = 2;
constexpr int kSpawnCrowd = 3;  // This many active tumors in range stop a spawner.

// A shield covers the cell ahead and the two beside that one.
bool shields_from(const Villager& villager, Cell tumor) {
  const Offset across = tumor - (villager.cell + villager.facing);
  return kOffsets[villager.facing].dx != 0 ? across.dx == 0 && std::abs(across.dy) <= 1
                                           : across.dy == 0 && std::abs(across.dx) <= 1;
}

}  // namespace

void World::add_tumor(Cell cell) {
  things_.add({.cell = cell, .kind = Kind::kTumor, .active = true, .wakes_at = static_cast<int16_t>(tick_ + 2)});
  board_.put(cell, Occupant::active_tumor());
  tints_.add_tumor(cell, 1);
}

// Removes a tumor or spawner from the list. Its cell on the board is left to the caller.
void World::remove_thing(int index) {
  if (const Thing& thing = things_[index]; thing.kind == Kind::kTumor) {
    tints_.add_tumor(thing.cell, thing.active ? -1 : -2);
  }
  things_.remove(index);
}

void World::grow_tumors(Random& random) {
  for (const int index : things_.spawners()) {
    if (things_[index].wakes_at <= tick_) {
      spawn(index, random);
    }
  }
  const std::vector<int>& active = things_.active_tumors();
  for (size_t i = 0; i < active.size();) {
    const int index = active[i];
    const bool branched = things_[index].wakes_at <= tick_ && random.chance(kBranchChance) && branch(index, random);
    i += branched ? 0 : 1;  // One that has branched has left `active`.
  }
  for (const Cell cell : births_) {
    add_tumor(cell);
  }
  births_.clear();
}

void World::spawn(int index, Random& random) {
  const Cell centre = things_[index].cell;
  if (board_.active_tumors_in_range(centre) >= kSpawnCrowd) {
    return;
  }
  if (const auto cell = board_.first_free_around(centre, kSpawnRadius)) {
    births_.push_back(*cell);
    random.draw();  // Its facing.
    things_.sleep_until(index, tick_ + kSpawnPeriod);
  }
}

bool World::branch(int index, Random& random) {
  const Cell parent = things_[index].cell;
  const auto cell = board_.pick_branch(parent, random);
  if (!cell) {
    return false;
  }
  births_.push_back(*cell);
  random.draw();  // Its facing.
  things_.deactivate(index);
  tints_.add_tumor(parent, 1);
  if (board_.occupant(parent).is_tumor() && things_.newest_on(parent) == index) {
    board_.put(parent, Occupant::inert_tumor());
  }
  return true;
}

void World::hurt_neighbours(Random& random) {
  // Some villager stands on every cell where the board shows one, so only the tumors beside them can hurt.
  for (const Villager& villager : villagers()) {
    if (things_.beside_tumor(villager.cell) && !villager.dead) {
      for (const Direction side : kSides) {
        things_.for_each_on(villager.cell + side, Kind::kTumor, [&](int index) { touching_.push_back(index); });
      }
    }
  }
  if (touching_.empty()) {
    return;
  }
  std::ranges::sort(touching_);
  touching_.erase(std::unique(touching_.begin(), touching_.end()), touching_.end());

  size_t killers = 0;  // A tumor that kills dies too. They gather at the front of `touching_`.
  for (const int index : touching_) {
    if (kills_neighbour(things_[index].cell, random)) {
      board_.clear(things_[index].cell);
      touching_[killers++] = index;
    }
  }
  while (killers > 0) {
    remove_thing(touching_[--killers]);
  }
  touching_.clear();
}

bool World::kills_neighbour(Cell tumor, Random& random) {
  for (const Direction side : kSides) {
    if (const Occupant occupant = board_.occupant(tumor + side); occupant.is_villager()) {
      const Villager& villager = villagers_[occupant.slot()];
      const bool shielded = villager.shield_until > tick_ && shields_from(villager, tumor);
      if (!shielded && random.chance(kWoundChance) && wound(occupant.slot(), nullptr)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace cogas::tribal_village
