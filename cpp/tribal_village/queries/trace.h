// What an audit reads from a mirror too often to ask for it from Python.
#pragma once
#include <array>
#include <span>
#include <vector>

#include "tribal_village/world/mirror.h"

namespace cogas::tribal_village {

// A villager's cell as y * kWidth + x, whether it is dead, whether its last action failed and whether it is on frost.
using TraceRow = std::array<int16_t, 4>;

// Plays the tape until it or the game ends. Returns each villager's row after each tick.
std::vector<TraceRow> trace(Mirror& mirror, std::span<const Action> tape);

// For each team, the cells within `reach` of one of its lanterns, diagonals included.
std::vector<int> territory(const World& world, int reach);

}  // namespace cogas::tribal_village
