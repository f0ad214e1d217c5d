#include "lantern/queries/survey.h"

#include "grid/distance_field.h"

namespace cogas::lantern {
namespace {

bool clear_between(const Scene& scene, Point from, Point to, int crate_body) {
  const int length = std::max(axis_dist(from, to), 1);
  for (int step = 0; step <= length; ++step) {
    if (!clear_at(scene, from + (to - from) * step / length, crate_body)) return false;
  }
  return true;
}

// The clear cell nearest to a pixel, among those two cells round it. If there is none, the pixel's own.
grid::Cell clear_cell_near(const grid::Costs& clear, Point pixel) {
  constexpr int kAround = 2;
  Point nearest = cell_of(pixel);
  for (int dy = -kAround; dy <= kAround; ++dy) {
    for (int dx = -kAround; dx <= kAround; ++dx) {
      const Point cell = cell_of(inset(pixel + Point{dx, dy} * kCellSize));
      if (clear[to_grid(cell)] == grid::kBlocked) continue;
      if (clear[to_grid(nearest)] == grid::kBlocked ||
          dist2(centre_of(cell), pixel) < dist2(centre_of(nearest), pixel)) {
        nearest = cell;
      }
    }
  }
  return to_grid(nearest);
}

}  // namespace

std::int64_t exposure(const Scene& scene, Point pixel, std::span<const std::int64_t> traffic) {
  std::int64_t total = 0;
  for_each_watcher(scene, pixel, [&](Point cell) { total += traffic[index_of(cell)]; });
  return total;
}

void mark_in_sight(const Scene& scene, Point origin, Looking looking, std::span<bool> marks) {
  scene.scan(origin, looking, kCols, [out = marks.data()](Point cell) { out[index_of(cell)] = true; });
}

void count_lit(const Scene& scene, Lantern lantern, std::span<int> counts) {
  scene.scan(lantern.pixel, Looking::kFromOrigin, kBeamCells,
             [&](Point cell) { counts[index_of(cell)] += lantern.covers(centre_of(cell)) ? 1 : 0; });
}

bool clear_at(const Scene& scene, Point pixel, int crate_body) {
  return Room::for_cogs().at(pixel) && std::ranges::none_of(scene.crates(), [&](const Crate& crate) {
           return crate.touches(pixel, crate_body) && crate.solid();
         });
}

grid::Costs clear_cells(const Scene& scene, int crate_body) {
  grid::Costs clear({kRows, kCols});
  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kCols; ++x) clear[to_grid({x, y})] = clear_at(scene, centre_of({x, y}), crate_body) ? 1 : 0;
  }
  return clear;
}

std::vector<Point> route(const Scene& scene, Point start, Point goal, int crate_body) {
  const grid::Costs clear = clear_cells(scene, crate_body);
  const std::array last{clear_cell_near(clear, goal)};
  grid::DistanceField field(clear.shape());
  field.spread(clear, last);

  // Among the many shortest 4-connected paths, those near the straight line pull tightest.
  std::vector<Point> way;
  grid::Cell cell = clear_cell_near(clear, start);
  if (field[cell] == grid::DistanceField::kUnreachable) return way;
  for (way.push_back(centre_of(from_grid(cell))); field[cell] > 0; way.push_back(centre_of(from_grid(cell)))) {
    cell = cell + std::ranges::min(std::span(grid::kSteps).first<4>(), {}, [&](grid::Cell step) {
             return std::pair(field[cell + step] != field[cell] - 1 || !clear.shape().contains(cell + step),
                              grid::squared_distance(cell + step, last[0]));
           });
  }
  way.push_back(goal);

  std::vector<Point> corners;
  Point from = start;
  for (size_t next = 0; next < way.size(); ++next) {
    size_t farthest = way.size() - 1;
    while (farthest > next && !clear_between(scene, from, way[farthest], crate_body)) --farthest;
    next = farthest;
    from = corners.emplace_back(way[next]);
  }
  return corners;
}

}  // namespace cogas::lantern
