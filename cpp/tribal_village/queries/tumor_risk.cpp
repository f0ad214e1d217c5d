#include "tribal_village/queries/tumor_risk.h"

#include <cmath>
#include <utility>

namespace cogas::tribal_village {
namespace {

// A bell curve along one axis, as the share of each cell in each block. It sums to 1, since nothing leaves the map.
template <size_t kBlocks>
std::array<float, kBlocks> bell(int centre, double variance, int block) {
  std::array<float, kBlocks> shares{};
  float total = 0;
  for (size_t i = 0; i < kBlocks; ++i) {
    const double distance = (static_cast<double>(i) + 0.5) * block - centre;
    shares[i] = static_cast<float>(std::exp(-distance * distance / (2 * variance)));
    total += shares[i] * static_cast<float>(block);
  }
  for (float& share : shares) {
    share /= total;
  }
  return shares;
}

}  // namespace

void TumorRisk::advance_to(int tick) {
  tick_ = tick;
  while (updated_ + kPeriod <= tick) {
    updated_ += kPeriod;
    for (size_t block = 0; block < born_.size(); ++block) {
      born_[block] += std::exchange(rates_[block], 0) * kPeriod;
    }
    const double variance = kBlock * kBlock / 4.0 + spread_.variance * updated_;
    for (const Cell spawner : spawners_) {
      const auto across = bell<kColumns>(spawner.x(), variance, kBlock);
      const auto down = bell<kRows>(spawner.y(), variance, kBlock);
      for (int column = 0; column < kColumns; ++column) {
        for (int row = 0; row < kRows; ++row) {
          rates_[column * kRows + row] += static_cast<float>(spread_.rate) * across[column] * down[row];
        }
      }
    }
  }
}

float TumorRisk::frost(Cell cell) const {
  return suspicion * static_cast<float>(-std::expm1(-spread_.frost * expected(cell)));
}

void TumorRisk::shift(Offset jump) {
  drift_ = drift_ + -jump;
  if (chebyshev(drift_) > kBorder) {  // So that a cell of the field stays on the map.
    anchor();
  }
}

}  // namespace cogas::tribal_village
