#include "tribal_village/queries/distance_field.h"

#include "grid/distance_field.h"

namespace cogas::tribal_village {

DistanceField::DistanceField(const World& world, Cell cell) : cell_(cell) {
  const Board& board = world.board();
  const grid::Shape shape(kWidth, kHeight);  // A row of the grid is a column of the map, as in a Plane.
  grid::Costs costs(shape);
  for (int x = kBorder; x <= kLastFieldX; ++x) {
    for (int y = kBorder; y <= kLastFieldY; ++y) {
      const Occupant occupant = board.occupant({x, y});
      const bool fixed = occupant == Occupant::wall() || occupant.is_building();
      costs[{x, y}] = fixed || board.terrain({x, y}) == Terrain::kWater ? grid::kBlocked : 1;
    }
  }
  grid::DistanceField field(shape, grid::Neighbours::kEight);
  field.spread(costs, std::array{grid::Cell{cell.x(), cell.y()}});
  for (const int index : field.found()) {
    const grid::Cell found = shape.cell(index);
    steps_[{found.row, found.col}] = static_cast<int16_t>(field[found]);
  }
  for (const Building& building : world.buildings()) {
    int nearest = steps_[building.cell];
    for (const Direction direction : kDirections) {
      nearest = std::min(nearest, steps_[building.cell + direction] + 1);
    }
    steps_[building.cell] = static_cast<int16_t>(nearest);
  }
}

}  // namespace cogas::tribal_village
