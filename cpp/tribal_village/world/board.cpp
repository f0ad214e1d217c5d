#include "tribal_village/world/board.h"

#include "tribal_village/world/bits.h"

namespace cogas::tribal_village {
namespace {

constexpr int kRangeSide = 2 * Board::kTumorRange + 1;

// One column of a tumor's range, as 0 or 1 for each cell. It is padded to the width of a vector register, and the loops
// that fill it have no branches, so that compilers do each in a few instructions.
using Flags = std::array<uint8_t, 16>;
constexpr Flags kInRange{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

int count(const Flags& flags) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(flags);
  return static_cast<int>((halves[0] + halves[1]) * 0x0101010101010101U >> 56U);
}

}  // namespace

Board::Board() {
  for (int x = kBorder; x <= kLastFieldX; ++x) {
    std::fill_n(&occupants_[Cell(x, kBorder)], kHeight - 2 * kBorder, Occupant::nothing());
  }
}

std::optional<Cell> Board::first_free_around(Cell centre, int radius) const {
  for (int dx = -radius; dx <= radius; ++dx) {
    for (int dy = -radius; dy <= radius; ++dy) {
      const Cell cell = centre + Offset{dx, dy};
      if (cell != centre && free(cell)) {
        return cell;
      }
    }
  }
  return std::nullopt;
}

int Board::active_tumors_in_range(Cell centre) const {
  Flags found{};
  for (int dx = -kTumorRange; dx <= kTumorRange; ++dx) {
    const Occupant* column = occupants_.column(centre + Offset{dx, -kTumorRange});
    for (size_t i = 0; i < found.size(); ++i) {
      found[i] += all(kInRange[i], column[i] == Occupant::active_tumor());
    }
  }
  return count(found);
}

std::optional<Cell> Board::pick_branch(Cell centre, Random& random) const {
  const Cell corner = centre + Offset{-kTumorRange, -kTumorRange};
  std::array<Flags, kRangeSide> open;
  for (int x = 0; x < kRangeSide; ++x) {
    const Terrain* terrain = terrain_.column(corner + Offset{x, 0});
    const Occupant* here = occupants_.column(corner + Offset{x, 0});
    for (int y = 0; y < static_cast<int>(kInRange.size()); ++y) {
      const bool crowded = any(here[y - 1].is_tumor(), here[y + 1].is_tumor(), here[y - Cell::kColumnSize].is_tumor(),
                               here[y + Cell::kColumnSize].is_tumor());
      open[x][y] = all(kInRange[y], here[y].is_nothing(), terrain[y] != Terrain::kWater, !crowded);
    }
  }
  open[kTumorRange][kTumorRange] = 0;

  std::array<int, kRangeSide + 1> before{};  // How many open cells lie in earlier columns.
  for (int x = 0; x < kRangeSide; ++x) {
    before[x + 1] = before[x] + count(open[x]);
  }
  if (before.back() == 0) {
    return std::nullopt;
  }
  const int chosen = random.below(before.back());
  const int x = static_cast<int>(std::ranges::count_if(before, [&](int cells) { return cells <= chosen; })) - 1;
  int y = 0;
  int seen = before[x];
  for (int i = 0; i < kRangeSide; ++i) {
    seen += open[x][i];
    y += seen <= chosen;
  }
  return corner + Offset{x, y};
}

}  // namespace cogas::tribal_village
