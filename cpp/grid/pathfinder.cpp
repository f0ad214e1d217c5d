#include "grid/pathfinder.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grid/distance_field.h"
#include "grid/gather.h"

namespace cogas::grid {
namespace {

constexpr int kWays = 4;
constexpr std::uint8_t kUnvisited = 1;
constexpr std::uint8_t kVisited = 2;

constexpr int kReadings = 8;
constexpr int kPlainReadings = 2;
constexpr int kPerWord = 4;
constexpr unsigned kBits = 16;
constexpr int kTop = (1U << (kBits - 2)) - 1;  // Leaves two bits spare, so that sums never carry into the next reading.
constexpr std::uint64_t kOnes = 0x0001'0001'0001'0001;
constexpr std::uint64_t kSigns = kOnes << (kBits - 1);

// A large value is folded to fit by counting up and down again, which keeps each step a change of 1.
void add_reading(std::span<std::uint64_t, 2> readings, int which, int value) {
  const auto folded = static_cast<std::uint64_t>(kTop - std::abs((value % (2 * kTop)) - kTop));
  readings[which / kPerWord] |= folded << (kBits * (which % kPerWord));
}

int reading(std::span<const std::uint64_t, 2> readings, int which) {
  return static_cast<std::uint16_t>(readings[which / kPerWord] >> (kBits * (which % kPerWord)));
}

int greatest_gap(std::span<const std::uint64_t, 2> a, std::span<const std::uint64_t, 2> b) {
  int gap = 0;
  for (int which = 0; which < kReadings; ++which) {
    gap = std::max(gap, std::abs(reading(a, which) - reading(b, which)));
  }
  return gap;
}

// Whether `greatest_gap` is below `bound`, for four readings at a time: a sign bit survives a gap that reaches it.
bool gaps_below(std::span<const std::uint64_t, 2> a, std::span<const std::uint64_t, 2> b, int bound) {
  const std::uint64_t bias = kSigns - (kOnes * bound);
  const std::uint64_t low = a[0] - b[0];
  const std::uint64_t high = a[1] - b[1];
  return (((bias + low) | (bias - low) | (bias + high) | (bias - high)) & kSigns) == 0;
}

}  // namespace

Pathfinder::Pathfinder(const Costs& floor)
    : floor_(floor),
      regions_(floor.shape()),
      readings_(floor.shape()),
      marks_(floor.shape()),
      visited_(floor.shape().indices()),
      open_(2 * floor.shape().indices()) {  // A pair of neighbours adds at most one entry.
  for (std::uint8_t& cost : floor_.with_rim()) {
    cost = std::min(cost, kUnvisited);
  }
  marks_ = floor_;
  take_readings(label_regions());
}

// Returns a cell of the largest region.
Cell Pathfinder::label_regions() {
  const Shape shape = floor_.shape();
  const auto offsets = shape.offsets<kWays>();
  Costs unfound = floor_;
  Cell seed;
  std::ptrdiff_t largest = 0;
  for (int first = 0; std::cmp_less(first, shape.indices()); ++first) {
    if (std::exchange(unfound[first], kBlocked) == kBlocked) {
      continue;
    }
    int* end = visited_.data();
    *end++ = first;
    for (const int* head = visited_.data(); head != end; ++head) {
      regions_[*head] = first;
      end = gather(*head, offsets, unfound.with_rim().data(), end);
    }
    if (end - visited_.data() > largest) {
      largest = end - visited_.data();
      seed = shape.cell(first);
    }
  }
  return seed;
}

// Each landmark is the cell of the seed's region that is farthest from those before it.
void Pathfinder::take_readings(Cell seed) {
  const Shape shape = floor_.shape();
  for (int row = 0; row < shape.rows(); ++row) {
    for (int col = 0; col < shape.cols(); ++col) {
      add_reading(readings_[Cell{row, col}], 0, row + col);
      add_reading(readings_[Cell{row, col}], 1, row - col + shape.cols());
    }
  }
  DistanceField field(shape);
  field.spread(floor_, {&seed, 1});
  Grid<int> clearance = field.distances();  // From the nearest landmark; at first, from the seed.
  for (int which = kPlainReadings; which < kReadings; ++which) {
    const auto farthest = std::ranges::max_element(clearance.with_rim());
    const Cell landmark = shape.cell(static_cast<int>(farthest - clearance.with_rim().begin()));
    field.spread(floor_, {&landmark, 1});
    for (const int index : field.found()) {
      const int distance = field.distances()[index];
      add_reading(readings_[index], which, distance);
      clearance[index] = which == kPlainReadings ? distance : std::min(clearance[index], distance);
    }
  }
}

std::span<const Cell> Pathfinder::path(Cell start, Cell goal) {
  const Shape shape = floor_.shape();
  shape.check(start);
  shape.check(goal);
  if (regions_[start] == 0 || regions_[start] != regions_[goal]) {
    return {};
  }
  // Searching from the goal leaves marks that lead from the start.
  const std::span<const int> visited = search(shape.index(goal), shape.index(start));
  path_.assign(1, start);
  for (Cell cell = start; cell != goal;) {
    cell = cell - kSteps[marks_[cell] - kVisited];
    path_.push_back(cell);
  }
  for (const int index : visited) {
    marks_[index] = kUnvisited;
  }
  return path_;
}

// A* between two cells of one region; returns the cells that it marked. A step adds 0 or 2 to the estimate of the whole
// path, so two stacks do the work of a heap: `now` grows up from the start of `open_`, and `later` down from its end.
std::span<const int> Pathfinder::search(int from, int to) {
  const auto offsets = floor_.shape().offsets<kWays>();
  const Readings target = readings_[to];
  const Readings* const readings = readings_.with_rim().data();
  std::uint8_t* const marks = marks_.with_rim().data();
  Entry* const first = open_.data();
  Entry* const last = &open_.back();
  int* visited_end = visited_.data();
  Entry* now = first;
  Entry* later = last;
  *now++ = {from, static_cast<std::uint16_t>(greatest_gap(readings[from], target)), kVisited};
  while (marks[to] == kUnvisited) {
    if (now == first) {
      for (; later != last; now += static_cast<int>(marks[now->index] == kUnvisited)) {
        *now = *++later;
      }
    }
    const Entry entry = *--now;
    if (marks[entry.index] != kUnvisited) {
      continue;
    }
    marks[entry.index] = static_cast<std::uint8_t>(entry.mark);
    *visited_end++ = entry.index;
    for (int step = 0; step < kWays; ++step) {
      const int next = entry.index + offsets[step];
      const int open = static_cast<int>(marks[next] == kUnvisited);
      const int nearer = static_cast<int>(gaps_below(readings[next], target, entry.left));
      const auto mark = static_cast<std::uint16_t>(kVisited + step);
      *now = {next, static_cast<std::uint16_t>(entry.left - 1), mark};  // As in `gather`: written, then kept or not.
      *later = {next, static_cast<std::uint16_t>(entry.left + 1), mark};
      now += open * nearer;
      later -= open - (open * nearer);
    }
  }
  return {visited_.data(), visited_end};
}

}  // namespace cogas::grid
