#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "grid/grid.h"

namespace cogas::grid {

// The cost of the cheapest way between every cell and the nearest of some sources.
//
// A source has distance 0 and may be blocked, like a building to walk up to. Any other cell has its own cost plus the
// least distance among its neighbours. So one field serves both ways: spread it from the goals and walk `downhill`, or
// spread it from the walker and compare the goals. It allocates only when built.
class DistanceField {
 public:
  static constexpr int kUnreachable = -1;
  static constexpr int kNoLimit = std::numeric_limits<int>::max();

  explicit DistanceField(Shape shape, Neighbours neighbours = Neighbours::kFour);

  // Finds every distance up to `limit`. Cells beyond it are left unreachable, or have their true distance.
  // Throws std::invalid_argument for costs of another shape or a source off the grid.
  void spread(const Costs& costs, std::span<const Cell> sources, int limit = kNoLimit);

  // Carries the last `spread` on to a higher limit, so that a search for something near need not cover the map.
  // Returns false if it had already covered all that it can.
  bool extend(int limit);
  [[nodiscard]] int reach() const { return level_; }  // Every cell this near has been found.

  [[nodiscard]] int operator[](Cell cell) const { return distances_[cell]; }  // Unchecked.
  [[nodiscard]] const Grid<int>& distances() const { return distances_; }

  // The indices of the cells found so far. With equal costs the nearest come first.
  [[nodiscard]] std::span<const int> found() const { return std::span(found_).first(found_count_); }

  // The neighbour nearest to a source. None on a source, or if no neighbour was found. `from` may be blocked.
  // This and `descent` throw std::invalid_argument for a cell off the grid.
  [[nodiscard]] std::optional<Cell> downhill(Cell from) const;

  // The cells from `from` down to a source, with both ends. Empty if there is no way.
  [[nodiscard]] std::vector<Cell> descent(Cell from) const;

 private:
  static constexpr int kBuckets = 256;  // One more than the greatest cost.

  template <int kCount>
  void spread_evenly(int limit);
  template <int kCount>
  void spread_by_cost(int limit);

  Neighbours neighbours_;
  Grid<int> distances_;
  Costs costs_;
  Costs unfound_;  // The costs, with each cell blocked once it is found.
  std::vector<int> found_;
  std::size_t found_count_ = 0;
  std::size_t expanded_count_ = 0;
  int level_ = 0;                        // The distance of the cells to expand next.
  bool even_ = true;                     // No cost is above 1, so `found_` is itself the queue.
  std::array<int, kBuckets> buckets_{};  // Otherwise: per distance modulo kBuckets, a list linked through `next_`.
  std::vector<int> next_;
};

}  // namespace cogas::grid
