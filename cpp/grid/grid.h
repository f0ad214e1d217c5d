// Rectangles of cells, the ground that every search in this folder runs on.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace cogas::grid {

struct Cell {
  int row = 0;
  int col = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.col + b.col}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.col - b.col}; }
};

constexpr int squared_distance(Cell a, Cell b) {
  const Cell gap = a - b;
  return (gap.row * gap.row) + (gap.col * gap.col);
}

// With eight neighbours a diagonal is one step like any other, and may cut a corner.
enum class Neighbours : std::uint8_t { kFour = 4, kEight = 8 };

// North, south, west and east, then the diagonals. Searches break ties in this order.
inline constexpr std::array<Cell, 8> kSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

// The size of a grid and the numbering of its cells. The numbering leaves a rim of one cell all round, so that a search
// can look at any neighbour without a bounds check.
class Shape {
 public:
  static constexpr int kMaxSide = 16384;
  static constexpr int kMaxCells = 2048 * 2048;

  // Throws std::invalid_argument for an empty grid or one past the limits.
  Shape(std::ptrdiff_t rows, std::ptrdiff_t cols) : rows_(static_cast<int>(rows)), cols_(static_cast<int>(cols)) {
    if (rows < 1 || cols < 1 || rows > kMaxSide || cols > kMaxSide || rows * cols > kMaxCells) {
      throw std::invalid_argument("a grid needs 1 to " + std::to_string(kMaxSide) + " cells a side and at most " +
                                  std::to_string(kMaxCells) + " in all, not " + std::to_string(rows) + " by " +
                                  std::to_string(cols));
    }
  }

  friend bool operator==(Shape, Shape) = default;

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows_ && cell.col >= 0 && cell.col < cols_;
  }

  // Throws std::invalid_argument for a cell off the grid.
  void check(Cell cell) const {
    if (!contains(cell)) {
      throw std::invalid_argument("cell (" + std::to_string(cell.row) + ", " + std::to_string(cell.col) +
                                  ") is off the grid of " + std::to_string(rows_) + " by " + std::to_string(cols_));
    }
  }

  [[nodiscard]] int stride() const { return cols_ + 2; }
  [[nodiscard]] std::size_t indices() const { return static_cast<std::size_t>(rows_ + 2) * stride(); }
  [[nodiscard]] int offset(Cell step) const { return (step.row * stride()) + step.col; }
  [[nodiscard]] int index(Cell cell) const { return offset(cell + Cell{1, 1}); }
  [[nodiscard]] Cell cell(int index) const { return {(index / stride()) - 1, (index % stride()) - 1}; }

  // What the first `kCount` of kSteps add to an index.
  template <int kCount>
  [[nodiscard]] std::array<int, kCount> offsets() const {
    std::array<int, kCount> result{};
    std::transform(kSteps.begin(), kSteps.begin() + kCount, result.begin(), [this](Cell step) { return offset(step); });
    return result;
  }

 private:
  int rows_;
  int cols_;
};

// One value per cell. Access is unchecked. The rim may be read, and holds T{} unless `fill_with_rim` says otherwise.
template <typename T>
class Grid {
 public:
  explicit Grid(Shape shape, T value = {}) : shape_(shape), values_(shape.indices()) { fill(value); }

  [[nodiscard]] Shape shape() const { return shape_; }

  T& operator[](Cell cell) { return values_[shape_.index(cell)]; }
  const T& operator[](Cell cell) const { return values_[shape_.index(cell)]; }
  T& operator[](int index) { return values_[index]; }
  const T& operator[](int index) const { return values_[index]; }

  std::span<T> row(int row) { return {&(*this)[Cell{row, 0}], static_cast<std::size_t>(shape_.cols())}; }
  [[nodiscard]] std::span<const T> row(int row) const {
    return {&(*this)[Cell{row, 0}], static_cast<std::size_t>(shape_.cols())};
  }

  // Every value by index, the rim included.
  std::span<T> with_rim() { return values_; }
  [[nodiscard]] std::span<const T> with_rim() const { return values_; }

  void fill(T value) {
    for (int r = 0; r < shape_.rows(); ++r) {
      std::ranges::fill(row(r), value);
    }
  }
  void fill_with_rim(T value) { std::ranges::fill(values_, value); }

 private:
  Shape shape_;
  std::vector<T> values_;
};

// What a step onto each cell costs, 1 to 255, or kBlocked. The rim must stay blocked.
using Costs = Grid<std::uint8_t>;
inline constexpr std::uint8_t kBlocked = 0;

}  // namespace cogas::grid
