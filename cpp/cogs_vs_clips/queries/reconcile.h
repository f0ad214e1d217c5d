// Guessing which junctions out of view have changed hands, from how many each side holds.
#pragma once

#include <cstdint>

#include "cogs_vs_clips/queries/memory.h"

namespace cogas::cogs_vs_clips {

// A junction is the likelier to have changed hands the longer it has been out of view, and the nearer it is to the
// hub or ship of those who would have changed it.
struct Odds {
  int horizon = 1;       // Ticks out of view past which it grows no likelier.
  double contested = 1;  // The factor for a gain that would have taken a Scrambler first, or is out of range.
  double minded = 1;     // The factor for a gain in the cog's own area, where its teammates seldom work.
};

// Changes the likeliest owners until the memory's junctions agree with the scores. The memory must know of every
// junction. `area` is above 0 in the cog's own area. Throws std::invalid_argument if it has not the map's shape.
void reconcile(Memory& memory, const grid::Grid<std::uint8_t>& area, const Odds& odds);

}  // namespace cogas::cogs_vs_clips
