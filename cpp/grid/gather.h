#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "grid/grid.h"

namespace cogas::grid {

// The step of every flood: appends the neighbours of `index` that are not yet blocked in `unfound`, blocks them, and
// returns the new end. There must be room for one more than that. Whether a neighbour is new cannot be predicted, so
// writing it in any case, and only then deciding to keep it, is several times faster than a branch.
template <std::size_t kCount>
int* gather(int index, const std::array<int, kCount>& offsets, std::uint8_t* unfound, int* end) {
  for (const int offset : offsets) {
    const int neighbour = index + offset;
    *end = neighbour;
    end += static_cast<int>(unfound[neighbour] != kBlocked);
    unfound[neighbour] = kBlocked;
  }
  return end;
}

}  // namespace cogas::grid
