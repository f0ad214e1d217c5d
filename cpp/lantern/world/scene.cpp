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

// Enters a crate in the tables, or with a count of -1 takes it out.
void Scene::add_crate(int index, int count) {
  if (!crates_[index].solid()) return;
  const Point centre = crates_[index].centre;
  add_blockers({centre.x - kCrateHalf, centre.y - kCrateHalf, 2 * kCrateHalf, 2 * kCrateHalf}, count);
  constexpr Point kNear{kCrateHalf + kMostCrateBody, kCrateHalf + kMostCrateBody};
  const Point first = cell_of(inset(centre - kNear));
  const Point last = cell_of(centre + kNear);
  for (int x = first.x; x <= last.x; ++x) crates_by_col_[x] ^= bit(index);
  for (int y = first.y; y <= last.y; ++y) crates_by_row_[y] ^= bit(index);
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

// The game's Bresenham line in fixed point, which has no branch but the exit. 16 bits are exact up to 180 cells.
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
  const int ahead = cols >= rows ? sign(span.x) : sign(span.y) * kCols;
  const int aside = sign(span.x) + sign(span.y) * kCols - ahead;
  const int slope = std::min(cols, rows) * kOne / length;
  int index = index_of(start);
  for (int step = 1, drift = kJustUnderHalf; step < length; ++step) {
    index += ahead;
    drift += slope;
    if (blockers_[index + shifted_down(drift, kFractionBits) * aside] != 0) return false;
  }
  return true;
}

}  // namespace cogas::lantern
