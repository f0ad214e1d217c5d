#pragma once
#include <optional>

#include "tribal_village/champion/scenario.h"

namespace cogas::tribal_village {

// How far a hunter looks ahead, and what it is worth to it, in steps, to kill a spawner or active tumor and so on.
struct Tactics {
  int ticks = 0;
  int ambushes = 0;  // The most cells, of those on which tumors will land, that it thinks of making for.
  double kill = 0;
  double haste = 0;  // The share of that worth which is left after each tick.
  double wound = 0;
  double spear = 0;  // One of its five hits.
};

// A hunter's best action near growing tumors. Each one that makes sense is played out in a copy of the world.
// An active tumor leaps up to five cells every few ticks, so it must be met where it will land.
// There is none if no plan kills anything and lives.
std::optional<Action> chase(const Scenario& scenario, int slot, const Tactics& tactics);

}  // namespace cogas::tribal_village
