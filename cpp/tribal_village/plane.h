// One value, or one bit, for each cell. Planes are flat, so that copying a world is copying memory.
#pragma once
#include <bit>
#include <cstring>
#include <optional>

#include "tribal_village/cell.h"

namespace cogas::tribal_village {

// A plane may be read this many cells beyond the map, so that a scan around a cell needs no bounds checks.
inline constexpr int kPlaneMargin = 8;
inline constexpr int kPlaneOrigin = kPlaneMargin * Cell::kColumnSize;
inline constexpr int kPlaneSize = (kWidth + 2 * kPlaneMargin) * Cell::kColumnSize;

// Eight bytes as one number, the first byte lowest.
inline uint64_t load_eight(const void* bytes) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t number = 0;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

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
  bool operator[](Cell cell) const { return (words_[place(cell) / 64] >> (place(cell) % 64) & 1) != 0; }

  void assign(Cell cell, bool member) {
    uint64_t& word = words_[place(cell) / 64];
    const unsigned bit = place(cell) % 64;
    word = (word & ~(uint64_t{1} << bit)) | (static_cast<uint64_t>(member) << bit);
  }

  // The square of this radius, at most 3, as one bit for each cell, column after column.
  [[nodiscard]] uint64_t square(Cell centre, int radius) const {
    const int side = 2 * radius + 1;
    uint64_t bits = 0;
    for (int i = 0; i < side; ++i) {
      bits |= (column(centre + Offset{i - radius, -radius}) & lowest(side)) << (i * side);
    }
    return bits;
  }

  // Calls visit(cell) for the members within `radius` of `centre`, column after column. The radius is below the margin.
  template <class Visit>
  void for_each_near(Cell centre, int radius, Visit visit) const {
    for (int dx = -radius; dx <= radius; ++dx) {
      const Cell top = centre + Offset{dx, -radius};
      for (uint64_t bits = column(top) & lowest(2 * radius + 1); bits != 0; bits &= bits - 1) {
        visit(top + Offset{0, std::countr_zero(bits)});
      }
    }
  }

  // The member nearest to `centre` by Manhattan distance, among those within `radius` (at most 31) on both axes and
  // within `limit` in all. A tie goes to the lowest rank(cell).
  template <class Rank>
  [[nodiscard]] std::optional<Cell> nearest(Cell centre, int radius, int limit, Rank rank) const {
    radius = std::min(radius, limit);
    const int north = std::max(0, centre.y() - radius);
    const int south = std::min(kHeight - 1, centre.y() + radius);
    const int west = std::max(0, centre.x() - radius);
    const int east = std::min(kWidth - 1, centre.x() + radius);
    const int middle = centre.y() - north;  // The bit that stands for the centre's row.
    uint64_t columns = 0;                   // One bit for each column with a member in these rows.
    const uint64_t span = lowest(south - north + 1);
    const uint64_t upper = north < 64 ? span << north : 0;  // The rows, within a column's two words.
    const uint64_t lower = north < 64 ? span >> 1 >> (63 - north) : span << (north - 64);
    for (int x = east; x >= west; --x) {
      const uint64_t* words = words_.data() + 2 * (kPlaneMargin + x);
      columns = 2 * columns + static_cast<uint64_t>(((words[0] & upper) | (words[1] & lower)) != 0);
    }
    std::optional<Cell> best;
    const auto consider = [&](Offset offset) {
      const int distance = manhattan(offset);
      if (distance < limit || (distance == limit && (!best || rank(centre + offset) < rank(*best)))) {
        best = centre + offset;
        limit = distance;
      }
    };
    while (columns != 0) {
      const int dx = nearest_bit(columns, centre.x() - west);
      if (std::abs(dx) > limit) {
        break;
      }
      columns ^= uint64_t{1} << (centre.x() - west + dx);
      const uint64_t rows = column({centre.x() + dx, north}) & span;
      const int dy = nearest_bit(rows, middle);
      consider({dx, dy});
      if (dy < 0 && (rows >> (middle - dy) & 1) != 0) {
        consider({dx, -dy});
      }
    }
    return best;
  }

 private:
  static unsigned place(Cell cell) { return kPlaneOrigin + cell.index(); }
  static constexpr uint64_t lowest(int count) { return (uint64_t{1} << count) - 1; }

  // How far the nearest set bit is from bit `place`: negative if it is lower, as it is on a tie. One must be set.
  static int nearest_bit(uint64_t bits, int place) {
    const int lower = std::countl_zero(bits << (63 - place));
    const int higher = std::countr_zero(bits >> place);
    return lower <= higher ? -lower : higher;
  }

  // The 64 cells from `top` southwards.
  [[nodiscard]] uint64_t column(Cell top) const {
    const unsigned word = place(top) / 64;
    const unsigned bit = place(top) % 64;
    return words_[word] >> bit | words_[word + 1] << 1 << (63 - bit);
  }

  std::array<uint64_t, kPlaneSize / 64> words_{};
};

}  // namespace cogas::tribal_village
