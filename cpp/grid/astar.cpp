#include "grid/astar.h"

#include <algorithm>
#include <stdexcept>

namespace cogas::grid {

AStar::AStar(Shape shape, Neighbours neighbours) : neighbours_(neighbours), nodes_(shape), buckets_(kBuckets) {}

std::vector<Cell> AStar::path(const Costs& costs, Cell start, std::span<const Cell> goals, int budget) {
  if (costs.shape() != nodes_.shape()) {
    throw std::invalid_argument("the costs and the search differ in shape");
  }
  begin(costs, start, goals);
  int estimate = least_cost_to_box(start);
  if (goals.empty() || estimate > budget) {
    return {};
  }
  buckets_[estimate % kBuckets].push_back(start);
  for (int open = 1; open > 0; --open) {
    while (buckets_[estimate % kBuckets].empty()) {
      ++estimate;
    }
    // The newest cell first: among equal estimates it is the one nearest to the goals.
    const Cell cell = buckets_[estimate % kBuckets].back();
    buckets_[estimate % kBuckets].pop_back();
    if (nodes_[cell].goal) {
      return trace(start, cell);
    }
    open += expand(costs, cell, budget);
  }
  return {};
}

void AStar::begin(const Costs& costs, Cell start, std::span<const Cell> goals) {
  const Shape shape = nodes_.shape();
  shape.check(start);
  if (++search_ == 0) {
    nodes_.fill_with_rim({});
    search_ = 1;
  }
  for (auto& bucket : buckets_) {
    bucket.clear();
  }
  std::uint8_t least = UINT8_MAX - 1;
  for (const std::uint8_t cost : costs.with_rim()) {
    least = std::min(least, static_cast<std::uint8_t>(cost - 1));  // kBlocked wraps round.
  }
  cheapest_ = least + 1;
  box_ = {.low = {shape.rows(), shape.cols()}, .high = {0, 0}};
  for (const Cell goal : goals) {
    shape.check(goal);
    node(goal).goal = true;
    box_.low = {std::min(box_.low.row, goal.row), std::min(box_.low.col, goal.col)};
    box_.high = {std::max(box_.high.row, goal.row), std::max(box_.high.col, goal.col)};
  }
  node(start).cost = 0;
}

AStar::Node& AStar::node(Cell cell) {
  Node& result = nodes_[cell];
  if (result.search != search_) {
    result = {.search = search_, .cost = kNoBudget};
  }
  return result;
}

int AStar::least_cost_to_box(Cell cell) const {
  const int rows = std::max({box_.low.row - cell.row, cell.row - box_.high.row, 0});
  const int cols = std::max({box_.low.col - cell.col, cell.col - box_.high.col, 0});
  const int steps = neighbours_ == Neighbours::kFour ? rows + cols : std::max(rows, cols);
  return steps == 0 ? 0 : ((steps - 1) * cheapest_) + 1;  // The last step may be onto a blocked goal.
}

// Returns the number of cells opened.
int AStar::expand(const Costs& costs, Cell cell, int budget) {
  Node& from = nodes_[cell];
  if (from.closed) {
    return 0;
  }
  from.closed = true;
  int opened = 0;
  for (std::uint8_t step = 0; step < static_cast<std::uint8_t>(neighbours_); ++step) {
    const Cell next = cell + kSteps[step];
    Node& to = node(next);
    if (costs[next] == kBlocked && !to.goal) {
      continue;
    }
    const int cost = from.cost + std::max<int>(costs[next], 1);
    const int estimate = cost + least_cost_to_box(next);
    if (cost < to.cost && estimate <= budget) {
      to.cost = cost;
      to.step = step;
      buckets_[estimate % kBuckets].push_back(next);
      ++opened;
    }
  }
  return opened;
}

std::vector<Cell> AStar::trace(Cell start, Cell goal) const {
  std::vector<Cell> cells{goal};
  while (cells.back() != start) {
    cells.push_back(cells.back() - kSteps[nodes_[cells.back()].step]);
  }
  std::ranges::reverse(cells);
  return cells;
}

}  // namespace cogas::grid
