// One value, or one bit, for each cell. Planes are flat, so that copying a world is copying memory.
#pragma once
#include <bit>
#include <optional>

#include "tribal_village/world/bits.h"
#include "tribal_village/world/cell.h"

namespace cogas::tribal_village {

// A plane may be read this many cells beyond the map, so that a scan around a cell needs no bounds checks.
inline constexpr int kPlaneMargin = 8;
inline constexpr int kPlaneOrigin = kPlaneMargin * Cell::kColumnSize;
inline constexpr int kPlaneSize = (kWidth + 2 * kPlaneMargin) * Cell::kColumnSize;

template <class T>
class Plane {
 public:
  explicit Plane(T value) { values_.fill(value); }

  T& operator[](Cell cell) { return values_[kPlaneOrigin + cell.index()]; }
  const T& operator[](Cell cell) const { return values_[kPlaneOrigin + cell.index()]; }

  // The values from `top` southwards, which lie side by side in memory.
  T* column(Cell top) { return values_.data() + kPlaneOrigin + top.index(); }
  [[nodiscard]] const T* column(Cell top) const { return values_.data() + kPlaneOrigin + top.index(); }

 private:
  std::array<T, kPlaneSize> values_;
};

// A set of cells.
class BitPlane {
 public:
  bool operator[](Cell cell) const { return (words_[place(cell) / 64] >> (place(cell) % 64) & 1U) != 0; }

  void assign(Cell cell, bool member) {
    uint64_t& word = words_[place(cell) / 64];
    const unsigned shift = place(cell) % 64;
    word = (word & ~bit(shift)) | (static_cast<uint64_t>(member) << shift);
  }

  // The square of this radius, at most 3, as one bit for each cell, column after column.
  [[nodiscard]] uint64_t square(Cell centre, int radius) const {
    const int side = 2 * radius + 1;
    uint64_t bits = 0;
    for (int i = 0; i < side; ++i) {
      bits |= (column(centre + Offset{i - radius, -radius}) & lowest(side)) * bit(i * side);
    }
    return bits;
  }

  // Calls visit(cell) for the members within `radius` of `centre`, column after column. The radius is at most the
  // margin.
  template <class Visit>
  void for_each_near(Cell centre, int radius, Visit visit) const {
    for (int dx = -radius; dx <= radius; ++dx) {
      const Cell top = centre + Offset{dx, -radius};
      for (uint64_t bits = column(top) & lowest(2 * radius + 1); bits != 0; bits &= bits - 1) {
        visit(top + Offset{0, std::countr_zero(bits)});
      }
    }
  }

  // The member nearest to `centre` by Manhattan distance, among those within `radius` (at most 30) on both axes and
  // within `limit` in all. A tie goes to the lowest rank(cell).
  template <class Rank>
  [[nodiscard]] std::optional<Cell> nearest(Cell centre, int radius, int limit, Rank rank) const {
    radius = std::min(radius, limit);
    const int north = std::max(0, centre.y() - radius);
    const int west = std::max(0, centre.x() - radius);
    const uint64_t rows = lowest(std::min(kHeight, centre.y() + radius + 1) - north);
    const int middle = centre.y() - north;  // The bit that stands for the centre's row.
    std::optional<Cell> best;
    const auto consider = [&](Offset offset) {
      const int distance = manhattan(offset);
      if (distance < limit || (distance == limit && (!best || rank(centre + offset) < rank(*best)))) {
        best = centre + offset;
        limit = distance;
      }
    };
    uint64_t columns = filled_columns(west, std::min(kWidth - 1, centre.x() + radius), north, rows);
    while (columns != 0) {
      const int dx = nearest_bit(columns, centre.x() - west);
      if (std::abs(dx) > limit) {
        break;
      }
      columns ^= bit(centre.x() - west + dx);
      const uint64_t members = column({centre.x() + dx, north}) & rows;
      const int dy = nearest_bit(members, middle);
      consider({dx, dy});
      if (dy < 0 && (members & bit(middle - dy)) != 0) {
        consider({dx, -dy});
      }
    }
    return best;
  }

 private:
  static unsigned place(Cell cell) { return kPlaneOrigin + cell.index(); }

  // How far the nearest set bit is from bit `place`: negative if it is lower, as it is on a tie. One must be set.
  static int nearest_bit(uint64_t bits, unsigned place) {
    const int lower = std::countl_zero(bits << (63 - place));
    const int higher = std::countr_zero(bits >> place);
    return lower <= higher ? -lower : higher;
  }

  // The 64 cells from `top` southwards.
  [[nodiscard]] uint64_t column(Cell top) const {
    const unsigned word = place(top) / 64;
    const unsigned shift = place(top) % 64;
    return words_[word] >> shift | words_[word + 1] << 1U << (63 - shift);
  }

  // One bit for each column from `west` to `east` that has a member in `rows`, whose bits count from `north`.
  [[nodiscard]] uint64_t filled_columns(int west, int east, unsigned north, uint64_t rows) const {
    const uint64_t upper = north < 64 ? rows << north : 0;  // A column is two words.
    const uint64_t lower = north < 64 ? rows >> 1U >> (63 - north) : rows << (north - 64);
    uint64_t columns = 0;
    for (int x = east; x >= west; --x) {
      const uint64_t* words = words_.data() + 2 * (kPlaneMargin + x);
      columns = 2 * columns + static_cast<uint64_t>(((words[0] & upper) | (words[1] & lower)) != 0);
    }
    return columns;
  }

  std::array<uint64_t, kPlaneSize / 64> words_{};
};

}  // namespace cogas::tribal_village
