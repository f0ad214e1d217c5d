#pragma once

#include <cstdint>
#include <vector>

#include "cogs_vs_clips/world/polyworld.h"

namespace cogas::cogs_vs_clips::polyworld {

// A square map as it stands before the first tick.
struct Layout {
  bool four_score = false;
  std::int32_t map_seed = 0;
  grid::Grid<std::uint8_t> walls;
  std::vector<Station> stations;  // In the game's order, which breaks ties and goes into the hash.
  std::vector<Cell> spawns;       // By slot.

  [[nodiscard]] int side() const { return walls.shape().rows(); }
};

Layout cooperative_layout(std::int32_t map_seed);
Layout four_score_layout();

}  // namespace cogas::cogs_vs_clips::polyworld
