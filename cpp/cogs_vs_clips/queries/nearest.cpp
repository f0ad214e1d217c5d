#include "cogs_vs_clips/queries/nearest.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <vector>

namespace cogas::cogs_vs_clips {
namespace {

template <typename Record, typename Test>
std::optional<Cell> nearest_where(const std::vector<Record>& records, Cell from, Test test) {
  std::optional<Cell> best;
  int least = INT_MAX;
  for (const Record& record : records) {
    if (const int distance = grid::squared_distance(record.cell, from); distance < least && test(record)) {
      least = distance;
      best = record.cell;
    }
  }
  return best;
}

}  // namespace

std::optional<Cell> nearest_mine(const Memory& memory, int element) {
  return nearest_where(memory.extractors(), memory.me().cell,
                       [&](const Extractor& each) { return each.element == element; });
}

std::optional<Cell> nearest_junction(const Memory& memory, Owner owner, bool in_range_only) {
  return nearest_where(memory.junctions(), memory.me().cell,
                       [&](const Junction& each) { return each.owner == owner && (each.in_range || !in_range_only); });
}

Cell nearest_depot(const Memory& memory) {
  const Cell here = memory.me().cell;
  const auto junction =
      nearest_where(memory.junctions(), here, [](const Junction& each) { return scores(each.owner); });
  return std::ranges::min({memory.hub(), junction.value_or(memory.hub())}, {},
                          [&](Cell cell) { return grid::squared_distance(cell, here); });
}

// Searches squares of doubling size, until one holds the circle through its best cell.
std::optional<Cell> nearest_unseen(const Memory& memory) {
  const Cell here = memory.me().cell;
  const int last = memory.rules().side - 2;
  for (int radius = 2 * kSight;; radius *= 2) {
    std::optional<Cell> best;
    int least = (radius * radius) + 1;
    for (int row = std::max(here.row - radius, 1); row <= std::min(here.row + radius, last); ++row) {
      for (int col = std::max(here.col - radius, 1); col <= std::min(here.col + radius, last); ++col) {
        if (const Cell cell{row, col}; memory.seen_at()[cell] == kNever && grid::squared_distance(cell, here) < least) {
          least = grid::squared_distance(cell, here);
          best = cell;
        }
      }
    }
    if (best || 2 * radius > 3 * last) {
      return best;
    }
  }
}

}  // namespace cogas::cogs_vs_clips
