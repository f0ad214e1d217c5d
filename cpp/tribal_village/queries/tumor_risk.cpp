#include "tribal_village/queries/tumor_risk.h"

#include <cmath>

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
  for (; suspicion > 0 && tick_ < tick; tick_ += kPeriod) {
    const double variance = kBlock * kBlock / 4.0 + spread_.variance * tick_;
    const auto born = static_cast<float>(spread_.rate * kPeriod);
    for (const Cell spawner : spawners_) {
      const auto across = bell<kColumns>(spawner.x(), variance, kBlock);
      const auto down = bell<kRows>(spawner.y(), variance, kBlock);
      for (int column = 0; column < kColumns; ++column) {
        for (int row = 0; row < kRows; ++row) {
          expected_[column * kRows + row] += born * across[column] * down[row];
        }
      }
    }
  }
}

}  // namespace cogas::tribal_village
