#include "grid/distance_field.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "grid/gather.h"

namespace cogas::grid {
namespace {

constexpr int kEndOfList = 0;  // The index of a corner of the rim, which is never found.

}  // namespace

DistanceField::DistanceField(Shape shape, Neighbours neighbours)
    : neighbours_(neighbours),
      distances_(shape),
      costs_(shape),
      unfound_(shape),
      found_(shape.indices()),
      next_(shape.indices()) {
  distances_.fill_with_rim(kUnreachable);
}

void DistanceField::spread(const Costs& costs, std::span<const Cell> sources, int limit) {
  const Shape shape = distances_.shape();
  if (costs.shape() != shape) {
    throw std::invalid_argument("the costs and the distance field differ in shape");
  }
  for (const Cell source : sources) {
    shape.check(source);
  }
  unfound_ = costs_ = costs;
  std::uint8_t all_bits = 0;
  for (const std::uint8_t cost : costs.with_rim()) {
    all_bits |= cost;
  }
  even_ = all_bits <= 1;
  distances_.fill_with_rim(kUnreachable);
  buckets_.fill(kEndOfList);
  found_count_ = expanded_count_ = 0;
  level_ = 0;
  for (const Cell source : sources) {
    const int index = shape.index(source);
    if (distances_[index] == kUnreachable) {
      distances_[index] = 0;
      unfound_[index] = kBlocked;
      found_[found_count_++] = index;
      next_[index] = std::exchange(buckets_[0], index);
    }
  }
  extend(limit);
}

bool DistanceField::extend(int limit) {
  if (expanded_count_ == found_count_) {
    return false;
  }
  const bool four = neighbours_ == Neighbours::kFour;
  if (even_) {
    four ? spread_evenly<4>(limit) : spread_evenly<8>(limit);
  } else {
    four ? spread_by_cost<4>(limit) : spread_by_cost<8>(limit);
  }
  return true;
}

// Breadth first.
template <int kCount>
void DistanceField::spread_evenly(int limit) {
  const auto offsets = distances_.shape().offsets<kCount>();
  std::uint8_t* const unfound = unfound_.with_rim().data();
  int* const distances = distances_.with_rim().data();
  int* head = found_.data() + expanded_count_;
  int* end = found_.data() + found_count_;
  int level = level_;
  for (; head != end && level < limit; ++level) {
    for (const int* const level_end = end; head != level_end; ++head) {
      distances[*head] = level;
      end = gather(*head, offsets, unfound, end);
    }
  }
  std::for_each(head, end, [&](int index) { distances[index] = level; });
  level_ = level;
  expanded_count_ = head - found_.data();
  found_count_ = end - found_.data();
}

// Dijkstra's search, with a ring of buckets in place of a heap. A cost belongs to a cell and not to an edge, so the
// first way found to a cell is the cheapest.
template <int kCount>
void DistanceField::spread_by_cost(int limit) {
  const auto offsets = distances_.shape().offsets<kCount>();
  std::uint8_t* const unfound = unfound_.with_rim().data();
  const std::uint8_t* const costs = costs_.with_rim().data();
  int* const distances = distances_.with_rim().data();
  int* const next = next_.data();
  int* end = found_.data() + found_count_;
  auto waiting = static_cast<std::ptrdiff_t>(found_count_ - expanded_count_);
  int level = level_;
  for (; waiting != 0 && level < limit; ++level) {
    const int* fresh = end;
    for (int index = std::exchange(buckets_[level % kBuckets], kEndOfList); index != kEndOfList; index = next[index]) {
      end = gather(index, offsets, unfound, end);
      --waiting;
    }
    waiting += end - fresh;
    for (; fresh != end; ++fresh) {
      const int index = *fresh;
      const int distance = level + costs[index];
      distances[index] = distance;
      next[index] = std::exchange(buckets_[static_cast<unsigned>(distance) % kBuckets], index);
    }
  }
  level_ = level;
  found_count_ = end - found_.data();
  expanded_count_ = found_count_ - waiting;
}

std::optional<Cell> DistanceField::downhill(Cell from) const {
  distances_.shape().check(from);
  if (distances_[from] == 0) {
    return std::nullopt;
  }
  std::optional<Cell> best;
  auto least = static_cast<unsigned>(kUnreachable);  // As unsigned, farther than any distance.
  for (const Cell step : std::span(kSteps).first(static_cast<std::size_t>(neighbours_))) {
    const auto distance = static_cast<unsigned>(distances_[from + step]);
    if (distance < least) {
      least = distance;
      best = from + step;
    }
  }
  return best;
}

std::vector<Cell> DistanceField::descent(Cell from) const {
  std::vector<Cell> cells{from};
  while (const auto lower = downhill(cells.back())) {
    cells.push_back(*lower);
  }
  if (distances_[cells.back()] != 0) {
    cells.clear();
  }
  return cells;
}

}  // namespace cogas::grid
