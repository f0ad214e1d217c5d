// One value, or one bit, for each cell. Planes are flat, so that copying a world is copying memory.
#pragma once
#include <bit>
#include <optional>

#include "tribal_village/cell.h"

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
    constexpr int kMiddle = 31;  // The bit that stands for the centre's row.
    const uint64_t rows = lowest(kMiddle + 1 + std::min(radius, kHeight - 1 - centre.y())) &
                          ~lowest(kMiddle - std::min(radius, centre.y()));
    std::optional<Cell> best;
    const auto consider = [&](Offset offset) {
      const int distance = manhattan(offset);
      if (distance < limit || (distance == limit && (!best || rank(centre + offset) < rank(*best)))) {
        best = centre + offset;
        limit = distance;
      }
    };
    const auto scan = [&](int dx) {
      const uint64_t bits = on_map(centre.x() + dx, 0) ? column(centre + Offset{dx, -kMiddle}) & rows : 0;
      if (bits != 0) {
        consider({dx, -std::countl_zero(bits << (63 - kMiddle))});  // With none on one side, it is 64 cells away.
        consider({dx, std::countr_zero(bits >> kMiddle)});
      }
    };
    scan(0);
    for (int dx = 1; dx <= std::min(radius, limit); ++dx) {
      scan(-dx);
      scan(dx);
    }
    return best;
  }

 private:
  static unsigned place(Cell cell) { return kPlaneOrigin + cell.index(); }
  static constexpr uint64_t lowest(int count) { return (uint64_t{1} << count) - 1; }

  // The 64 cells from `top` southwards.
  [[nodiscard]] uint64_t column(Cell top) const {
    const unsigned word = place(top) / 64;
    const unsigned bit = place(top) % 64;
    return words_[word] >> bit | words_[word + 1] << 1 << (63 - bit);
  }

  std::array<uint64_t, kPlaneSize / 64> words_{};
};

}  // namespace cogas::tribal_village
