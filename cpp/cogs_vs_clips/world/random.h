#pragma once

#include <cstdint>

namespace cogas::cogs_vs_clips::polyworld {

// The game's generator, SplitMix64.
struct Random {
  explicit Random(std::int32_t seed) : state(static_cast<std::uint32_t>(seed)) { draw(); }

  std::uint64_t draw() {
    std::uint64_t mixed = state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31U);
  }

  // Both ends are possible.
  int between(int low, int high) { return low + static_cast<int>(((draw() >> 32U) * (high - low + 1)) >> 32U); }

  std::uint64_t state;
};

}  // namespace cogas::cogs_vs_clips::polyworld
