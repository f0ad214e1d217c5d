#pragma once

#include <cstdint>

namespace cogas::cogs_vs_clips::polyworld {

// The game's state hash: each value makes it 33 * hash + value, modulo 2^32. That is linear, so a change in one value
// adds the change times `weight` of the number of values after it.
struct Checksum {
  static constexpr std::uint32_t kBase = 33;

  static constexpr std::uint32_t weight(int values_after) {
    std::uint32_t power = 1;
    for (std::uint32_t square = kBase; values_after > 0; values_after /= 2, square *= square) {
      power *= values_after % 2 == 1 ? square : 1;
    }
    return power;
  }

  template <class... Values>
  void add(Values... values) {
    ((sum = (kBase * sum) + static_cast<std::uint32_t>(values)), ...);
  }

  std::uint32_t sum = 0;
};

}  // namespace cogas::cogs_vs_clips::polyworld
