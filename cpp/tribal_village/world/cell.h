// Places and directions on the map. x grows east and y grows south.
#pragma once
#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <cstdlib>

namespace cogas::tribal_village {

inline constexpr int kWidth = 196;
inline constexpr int kHeight = 112;

// The field is the map without its border wall. Both bounds belong to it.
inline constexpr int kBorder = 4;
inline constexpr int kLastFieldX = kWidth - kBorder - 1;
inline constexpr int kLastFieldY = kHeight - kBorder - 1;

constexpr bool on_map(int x, int y) { return x >= 0 && x < kWidth && y >= 0 && y < kHeight; }
constexpr bool in_field(int x, int y) { return x >= kBorder && x <= kLastFieldX && y >= kBorder && y <= kLastFieldY; }

struct Offset {
  int dx = 0;
  int dy = 0;

  constexpr Offset operator+(Offset other) const { return {dx + other.dx, dy + other.dy}; }
  constexpr Offset operator-() const { return {-dx, -dy}; }
  constexpr Offset operator*(int times) const { return {dx * times, dy * times}; }
  [[nodiscard]] constexpr Offset turned_right() const { return {-dy, dx}; }
};

// A cell is its index in a Plane: column after column, so cells compare by x and then by y.
// Adding an offset may give a cell just off the map. A Plane can be read there, but x() and y() mean nothing.
class Cell {
 public:
  static constexpr int kColumnSize = 128;

  constexpr Cell() = default;
  constexpr Cell(int x, int y) : index_(static_cast<int16_t>(x * kColumnSize + y)) {}

  [[nodiscard]] constexpr int x() const { return static_cast<uint16_t>(index_) / kColumnSize; }
  [[nodiscard]] constexpr int y() const { return static_cast<uint16_t>(index_) % kColumnSize; }
  [[nodiscard]] constexpr int index() const { return index_; }

  [[nodiscard]] constexpr Cell stepped(int index_step) const { return {0, index_ + index_step}; }
  constexpr Cell operator+(Offset offset) const { return stepped(offset.dx * kColumnSize + offset.dy); }
  constexpr Offset operator-(Cell from) const { return {x() - from.x(), y() - from.y()}; }
  constexpr auto operator<=>(const Cell&) const = default;

 private:
  int16_t index_ = 0;
};

inline int manhattan(Offset offset) { return std::abs(offset.dx) + std::abs(offset.dy); }
inline int chebyshev(Offset offset) { return std::max(std::abs(offset.dx), std::abs(offset.dy)); }

// An action's argument, and a villager's facing.
enum Direction : uint8_t { kNorth, kSouth, kWest, kEast, kNorthWest, kNorthEast, kSouthWest, kSouthEast };

inline constexpr std::array kDirections{kNorth, kSouth, kWest, kEast, kNorthWest, kNorthEast, kSouthWest, kSouthEast};
inline constexpr std::array kSides{kNorth, kEast, kSouth, kWest};
inline constexpr std::array<Offset, 8> kOffsets{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

// For the hottest loops: offsets as the differences that they make to a cell's index.
template <size_t N>
constexpr std::array<int16_t, N> index_steps(const std::array<Offset, N>& offsets) {
  std::array<int16_t, N> steps{};
  std::ranges::transform(offsets, steps.begin(),
                         [](Offset offset) { return static_cast<int16_t>((Cell() + offset).index()); });
  return steps;
}
inline constexpr auto kIndexSteps = index_steps(kOffsets);

constexpr Cell operator+(Cell cell, Direction direction) { return cell.stepped(kIndexSteps[direction]); }

// The direction with the same signs as `offset`; north for no offset at all.
inline Direction heading(Offset offset) {
  static constexpr std::array kBySigns{kNorthWest, kWest,      kSouthWest, kNorth,    kNorth,
                                       kSouth,     kNorthEast, kEast,      kSouthEast};
  return kBySigns[3 * std::clamp(offset.dx, -1, 1) + std::clamp(offset.dy, -1, 1) + 4];
}

// The nine cells that a spear strikes, in the order of striking: three ranks of three.
constexpr std::array<Offset, 9> spear_sweep(Direction direction) {
  const Offset ahead = kOffsets[direction];
  std::array<Offset, 9> sweep;
  for (int rank = 0; rank < 3; ++rank) {
    const Offset middle = ahead * (rank + 1);
    sweep[3 * rank] = middle;
    sweep[3 * rank + 1] = middle + ahead.turned_right();
    sweep[3 * rank + 2] = middle + -ahead.turned_right();
  }
  return sweep;
}

}  // namespace cogas::tribal_village
