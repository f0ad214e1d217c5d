// Small tools for the loops that do many cells at once.
#pragma once
#include <bit>
#include <cstdint>
#include <cstring>

namespace cogas::tribal_village {

constexpr uint64_t bit(unsigned place) { return uint64_t{1} << place; }
constexpr uint64_t lowest(unsigned count) { return bit(count) - 1; }  // That many bits, fewer than 64.

// Eight bytes as one number, the first byte lowest.
inline uint64_t load_eight(const void* bytes) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t number = 0;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

// && and || without the short cut, and so without a branch.
constexpr bool all(auto... conditions) { return (static_cast<unsigned>(conditions) & ...) != 0; }
constexpr bool any(auto... conditions) { return (static_cast<unsigned>(conditions) | ...) != 0; }

}  // namespace cogas::tribal_village
