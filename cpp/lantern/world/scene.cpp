#include "lantern/world/scene.h"

namespace cogas::lantern {

Scene::Scene() {
  for (const Rect& wall : kObstacles) add_blockers(wall, 1);
  for (const Rect& wall : kPenSides) add_blockers(wall, 1);
  add_blockers(kDoor, 1);
  for (int index = 0; index < kCrates; ++index) {
    crates_[index] = {kCrateStarts[index]};
    add_crate(index, 1);
  }
}

void Scene::set_crate(int index, Crate crate) {
  add_crate(index, -1);
  crates_[index] = crate;
  add_crate(index, 1);
}

// Only the cells at the crate's front and back change.
void Scene::slide_crate(int index, Axis axis, int by) {
  const Point from = crates_[index].centre;
  const Point to = from.moved(axis, by);
  for (const int edge : {-kCrateHalf, kCrateHalf - 1}) {
    const int before = (from[axis] + edge) / kCellSize;
    const int after = (to[axis] + edge) / kCellSize;
    if (before == after) continue;
    const bool front = edge * by > 0;
    Point cell = cell_of(from - Point{kCrateHalf, kCrateHalf});
    cell[axis] = front ? after : before;
    const int last = (from[across(axis)] + kCrateHalf - 1) / kCellSize;
    for (; cell[across(axis)] <= last; ++cell[across(axis)]) blockers_[index_of(cell)] += front ? 1 : -1;
  }
  toggle_near(index, axis);
  crates_[index].centre = to;
  toggle_near(index, axis);
}

// Enters a crate in the tables, or with a count of -1 takes it out.
void Scene::add_crate(int index, int count) {
  if (!crates_[index].solid()) return;
  const Point centre = crates_[index].centre;
  add_blockers({centre.x - kCrateHalf, centre.y - kCrateHalf, 2 * kCrateHalf, 2 * kCrateHalf}, count);
  toggle_near(index, kX);
  toggle_near(index, kY);
}

void Scene::toggle_near(int index, Axis axis) {
  constexpr int kNear = kCrateHalf + kMostCrateBody;
  const int middle = crates_[index].centre[axis];
  for (unsigned band = band_of(std::max(middle - kNear, 0)); band <= band_of(middle + kNear); ++band) {
    crates_by_band_[axis][band] ^= bit(index);
  }
}

void Scene::open_door() {
  if (door_shut_) add_blockers(kDoor, -1);
  door_shut_ = false;
}

void Scene::add_blockers(const Rect& rect, int count) {
  const Point first = cell_of(inset({rect.x, rect.y}));
  const Point last = cell_of({rect.x + rect.w - 1, rect.y + rect.h - 1});
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) blockers_[index_of({x, y})] += count;
  }
}

// The game's Bresenham line in fixed point. 16 bits are exact up to 180 cells.
bool Scene::sight(Point from, Point to) const {
  constexpr unsigned kFractionBits = 16;
  constexpr int kOne = 1U << kFractionBits;
  constexpr int kJustUnderHalf = kOne / 2 - 1;
  const Point start = cell_of(from);
  const Point span = cell_of(to) - start;
  const int cols = std::abs(span.x);
  const int rows = std::abs(span.y);
  const int length = std::max(cols, rows);
  if (length < 2) return true;
  const int east = span.x < 0 ? -1 : 1;  // Where a span is 0, no step is taken along it.
  const int south = span.y < 0 ? -kCols : kCols;
  const int ahead = cols >= rows ? east : south;
  const int aside = east + south - ahead;
  const int slope = std::min(cols, rows) * kOne / length;
  // Whatever blocks sight is mostly two cells thick, and near to the one who hides: try every other cell, from that
  // end.
  const std::uint8_t* const origin = &blockers_[index_of(start)];
  COGAS_UNROLL for (int pass = 1; pass <= 2; ++pass) {
    const int last = length - pass;
    const std::uint8_t* row = origin + static_cast<std::ptrdiff_t>(last) * ahead;
    for (int drift = kJustUnderHalf + last * slope, left = last; left > 0; left -= 2, drift -= 2 * slope) {
      if (row[shifted_down(drift, kFractionBits) * aside] != 0) return false;
      row -= 2 * ahead;
    }
  }
  return true;
}

}  // namespace cogas::lantern
