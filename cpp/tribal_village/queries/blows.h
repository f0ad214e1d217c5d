// Blows at tumors that a villager cannot see. Each takes a tick, so it is struck only if it is likely to save more.
#pragma once
#include <span>

#include "tribal_village/queries/chart.h"

namespace cogas::tribal_village {

// What a tumor costs, in ticks.
struct Caution {
  float ahead = 0;   // On the route, where it stops the villager unnoticed.
  float beside = 0;  // Beside the route, where it wounds.
};

inline constexpr size_t kLookAhead = 4;

// `path` is the villager's cell and its next ones, up to kLookAhead in all. With one cell, it will stay a while.
std::optional<Action> best_blow(const Chart& chart, std::span<const Cell> path, Caution caution);

}  // namespace cogas::tribal_village
