// What an audit reads from a mirror too often to ask for it from Python.
#pragma once
#include <span>
#include <vector>

#include "tribal_village/world/mirror.h"

namespace cogas::tribal_village {

struct Trace {
  // For each state, the first included, and each villager:
  std::vector<int16_t> cells;  // As y * kWidth + x.
  std::vector<uint8_t> dead, failed, on_frost;

  std::vector<int> sampled;  // The ticks for which the rest have a value for each villager or team.
  std::vector<double> scores;
  std::vector<int> lanterns, territory;
};

// Plays the tape until it or the game ends, and takes a sample every `stride` ticks and at the end.
// A team's territory is the cells within `reach` of one of its lanterns, diagonals included.
Trace trace(Mirror& mirror, std::span<const Action> tape, int stride, int reach);

}  // namespace cogas::tribal_village
