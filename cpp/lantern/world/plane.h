// Points, rectangles and angles in Lantern's integer arithmetic. x runs right and y down.
#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

// For the few functions and loops of a tick that are too long for the compiler to expand by itself, and the
// rare ones that it should leave out.
#ifdef _MSC_VER
#define COGAS_INLINE __forceinline
#define COGAS_RARE __declspec(noinline)
#define COGAS_UNROLL
#else
#define COGAS_INLINE [[gnu::always_inline]] inline
#define COGAS_RARE [[gnu::noinline]]
#define COGAS_UNROLL _Pragma("GCC unroll 6")
#endif

namespace cogas::lantern {

enum Axis { kX, kY };

constexpr Axis across(Axis axis) { return axis == kX ? kY : kX; }
constexpr unsigned bit(int index) { return 1U << static_cast<unsigned>(index); }
constexpr int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// Divides by 2 to the power of `bits`, rounding down. C++20 defines this for negative values too.
template <class Integer>
constexpr Integer shifted_down(Integer value, unsigned bits) {
  return value >> bits;  // NOLINT(bugprone-signed-bitwise)
}

struct Point {
  int x = 0;
  int y = 0;

  constexpr int& operator[](Axis axis) { return axis == kX ? x : y; }
  constexpr int operator[](Axis axis) const { return axis == kX ? x : y; }
  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator*(int factor) const { return {x * factor, y * factor}; }
  constexpr Point operator/(int divisor) const { return {x / divisor, y / divisor}; }
  constexpr bool operator==(const Point&) const = default;

  // This point, moved along one axis.
  [[nodiscard]] constexpr Point moved(Axis axis, int by) const {
    return axis == kX ? Point{x + by, y} : Point{x, y + by};
  }
};

// Covers the columns x .. x + w - 1 and the rows y .. y + h - 1.
struct Rect {
  int x, y, w, h;
};

struct Square {
  Point corner;
  unsigned side = 0;

  // The pixels within `reach` of the centre on both axes.
  static constexpr Square round(Point centre, int reach) {
    return {centre - Point{reach, reach}, static_cast<unsigned>(std::max(2 * reach + 1, 0))};
  }
  [[nodiscard]] constexpr bool holds(Point pixel) const {
    return static_cast<unsigned>(pixel.x - corner.x) < side && static_cast<unsigned>(pixel.y - corner.y) < side;
  }
};

constexpr int squared(int value) { return value * value; }
constexpr int dist2(Point a, Point b) { return squared(a.x - b.x) + squared(a.y - b.y); }
inline int dist(Point a, Point b) { return static_cast<int>(std::sqrt(static_cast<double>(dist2(a, b)))); }
constexpr bool within_dist(Point a, Point b, int most) { return dist2(a, b) < squared(most + 1); }  // As by `dist`.
inline int axis_dist(Point a, Point b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

// The axis on which a vector is longer; x on a tie.
inline Axis main_axis(Point vector) { return std::abs(vector.x) >= std::abs(vector.y) ? kX : kY; }

// Angles are brads: 256 to a turn, 0 east, 64 up the screen.
inline constexpr int kFullTurn = 256;
inline constexpr int kQuarterTurn = 64;
inline constexpr int kUnitLength = 1024;

constexpr int wrapped(int angle) { return static_cast<int>(static_cast<unsigned>(angle) % kFullTurn); }

// The signed turn that takes `from` to `to`.
constexpr int turn_between(int from, int to) { return wrapped(to - from + kFullTurn / 2) - kFullTurn / 2; }

// The vector of length kUnitLength at each angle. Its y points up.
inline constexpr auto kUnit = [] {
  constexpr std::array kSine{0,   25,  50,  75,  100,  125,  150,  175,  200,  224,  249,  273,  297,
                             321, 345, 369, 392, 415,  438,  460,  483,  505,  526,  548,  569,  590,
                             610, 630, 650, 669, 688,  706,  724,  742,  759,  775,  792,  807,  822,
                             837, 851, 865, 878, 891,  903,  915,  926,  936,  946,  955,  964,  972,
                             980, 987, 993, 999, 1004, 1009, 1013, 1016, 1019, 1021, 1023, 1024, 1024};
  std::array<Point, kFullTurn> unit{};
  for (int angle = 0; angle < kQuarterTurn; ++angle) unit[angle] = {kSine[kQuarterTurn - angle], kSine[angle]};
  for (int angle = kQuarterTurn; angle < kFullTurn; ++angle) {
    unit[angle] = {-unit[angle - kQuarterTurn].y, unit[angle - kQuarterTurn].x};
  }
  return unit;
}();

namespace detail {

// It equals the game's bisection. The vector must not be 0.
COGAS_RARE inline int bisected_bearing(Point vector) noexcept {
  const int x = std::abs(vector.x);
  const int y = std::abs(vector.y);
  const bool west = vector.x < 0;
  const int turning = west == (vector.y > 0) ? 1 : -1;  // -1 where the first quadrant is seen in a mirror.
  const auto beyond = [&](int angle) {
    const Point boundary = kUnit[angle] + kUnit[angle + 1];
    return static_cast<int>(2 * (boundary.x * y - boundary.y * x) > turning);
  };
  int angle = 0;
  for (int step = kQuarterTurn / 2; step > 0; step /= 2) angle += step * beyond(angle + step - 1);
  angle += beyond(angle);
  return wrapped(turning * angle + (west ? kFullTurn / 2 : 0));
}

// The bearings round the diamond |x| + |y| = kDiamond, from north to south: down its east side, and down its west.
inline constexpr int kDiamond = 2048;
inline const auto kDiamondBearings = []() noexcept {
  std::array<std::array<std::uint8_t, 2 * kDiamond + 2>, 2> sides{};
  for (int y = -kDiamond; y <= kDiamond; ++y) {
    sides[0][kDiamond + y] = bisected_bearing({kDiamond - std::abs(y), y});
    sides[1][kDiamond + y] = bisected_bearing({std::abs(y) - kDiamond, y});
  }
  for (auto& side : sides) side.back() = 3 * kQuarterTurn;
  return sides;
}();

}  // namespace detail

// The angle of a screen vector, 0 for none. Nearly always it lies between two points of the diamond that agree.
COGAS_INLINE int bearing(Point vector) {
  const unsigned size = std::abs(vector.x) + std::abs(vector.y);
  if (size == 0) return 0;
  const auto& side = detail::kDiamondBearings[vector.x < 0 ? 1 : 0];
  const size_t before = (vector.y + size) * detail::kDiamond / size;
  if (side[before] == side[before + 1]) [[likely]] {
    return side[before];
  }
  return detail::bisected_bearing(vector);
}

}  // namespace cogas::lantern
