// Questions about the whole floor. A map has one value for each sight cell, in row order.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "grid/grid.h"
#include "lantern/world/scene.h"

namespace cogas::lantern {

inline constexpr int kBeamCells = kBeamRange / kCellSize + 1;

constexpr grid::Cell to_grid(Point cell) { return {cell.y, cell.x}; }
constexpr Point from_grid(grid::Cell cell) { return {cell.col, cell.row}; }

// Calls visit(cell) for each cell from whose centre a lantern could light `pixel`, given the right aim.
template <class Visit>
void for_each_watcher(const Scene& scene, Point pixel, Visit visit) {
  scene.scan(pixel, Looking::kAtOrigin, kBeamCells, [&](Point cell) {
    if (dist2(centre_of(cell), pixel) <= squared(kBeamRange)) visit(cell);
  });
}

// The sum of the map `traffic` over those cells.
std::int64_t exposure(const Scene& scene, Point pixel, std::span<const std::int64_t> traffic);

// Sets the map `marks` at each cell that has sight with the pixel `origin`, at any distance.
void mark_in_sight(const Scene& scene, Point origin, Looking looking, std::span<bool> marks);

// Adds 1 to the map `counts` at each cell whose centre the lantern lights.
void count_lit(const Scene& scene, Lantern lantern, std::span<int> counts);

// Whether a cog with this crate body can stand at `pixel`, clear of the walls and of every crate.
bool clear_at(const Scene& scene, Point pixel, int crate_body);

// The corners of a short way between two pixels, joined by straight legs that are clear, without its start.
// Empty if there is none. An end that is itself not clear is joined to the nearest clear cell on the way.
std::vector<Point> route(const Scene& scene, Point start, Point goal, int crate_body);

// The cost 1 for each cell whose centre is clear.
grid::Costs clear_cells(const Scene& scene, int crate_body);

}  // namespace cogas::lantern
