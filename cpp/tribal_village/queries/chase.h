#pragma once
#include <optional>

#include "tribal_village/queries/scenario.h"

namespace cogas::tribal_village {

// How far a hunter looks ahead, and what it is worth to it, in steps, to kill a spawner or active tumor and so on.
struct Tactics {
  int ticks = 0;
  int period = 0;    // It looks for a better plan once in so many ticks, and between them only checks its own.
  int ambushes = 0;  // The most cells, of those on which tumors will land, that it thinks of making for.
  double kill = 0;
  double haste = 0;  // The share of that worth which is left after each tick.
  double wound = 0;
  double spear = 0;  // One of its five hits.
  double turn = 0;   // An action unlike the one before, which spoils the hunt if it is late.
  int exposure = 0;  // Of a step beside a tumor, in quarters of a step.
};

// Where a new tumor will appear, and on which tick.
struct Landing {
  Cell cell;
  int tick = 0;
};

// Picks a hunter's actions near growing tumors, by playing plans out in a copy of the world. An active tumor leaps up
// to five cells every few ticks, so it must be met where it will land.
class Chase {
 public:
  explicit Chase(Tactics tactics);  // Throws std::invalid_argument unless `ticks` and `period` are from 1 to 100.

  // There is none if no plan kills anything and lives.
  std::optional<Action> next(const Scenario& scenario, int slot);

 private:
  Tactics tactics_;
  Landing ambush_;  // That of the plan which it follows.
};

}  // namespace cogas::tribal_village
