#include "tribal_village/queries/chart.h"

namespace cogas::tribal_village {
namespace {

constexpr Offset kLoomToHouse{-kHouseRadius, -kHouseRadius};
constexpr Direction kGarden = kSouthEast;  // From the loom. It stays unplanted, for wheat.
constexpr int kRivalStays = 30;            // The doubt about a cell on which a rival was last forecast.
constexpr int kNearTumor = 2;              // There, one false step may be fatal, and the wheat will freeze.
constexpr int kTumorBerth = 3;

// Doubts about the half of a yard that belongs to the other keeper.
constexpr int kEvenOdds = Chart::kCertain / 2;  // Its plots, and the cells that it weaves from.
constexpr int kMateInLane = 3;
constexpr int kMateInHouse = 5;  // Its doors are narrow, and the dead come back there.
constexpr int kBusyRadius = 6;

bool in_house(Cell cell, Cell loom) { return chebyshev(cell - (loom + kLoomToHouse)) <= kHouseRadius; }

template <class Visit>
void for_each_in_square(Cell centre, int radius, Visit visit) {
  for (int x = std::max(kBorder, centre.x() - radius); x <= std::min(kLastFieldX, centre.x() + radius); ++x) {
    for (int y = std::max(kBorder, centre.y() - radius); y <= std::min(kLastFieldY, centre.y() + radius); ++y) {
      visit(Cell(x, y));
    }
  }
}

template <class Test>
std::optional<Cell> nearest(Cell centre, int radius, Test test) {
  std::optional<Cell> best;
  for_each_in_square(centre, std::clamp(radius, 0, kWidth), [&](Cell cell) {
    if (test(cell) && (!best || manhattan(cell - centre) < manhattan(*best - centre))) {
      best = cell;
    }
  });
  return best;
}

template <class Test>
std::optional<Direction> first_direction(Test test) {
  const auto found = std::ranges::find_if(kDirections, test);
  return found == kDirections.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

bool Chart::beside_tumor(Cell cell) const {
  return std::ranges::any_of(kSides, [&](Direction side) { return board_.occupant(cell + side).is_tumor(); });
}

std::optional<Cell> Chart::tumor_near(Cell centre, int radius) const {
  return nearest(centre, radius, [&](Cell cell) { return board_.occupant(cell).is_tumor(); });
}

bool Chart::is_plot(Cell cell, Cell loom) const {
  const Offset offset = cell - loom;
  return manhattan(offset) % 2 == 0 && board_.free(cell) && chebyshev(offset) <= kYardRadius &&
         cell != loom + kGarden && !in_house(cell, loom) && board_.terrain(cell) != Terrain::kBridge && !frozen(cell);
}

std::optional<Direction> Chart::plot_beside(Cell cell, Cell loom) const {
  return first_direction([&](Direction way) { return doubt(cell + way) == 0 && is_plot(cell + way, loom); });
}

std::optional<Action> Chart::tend(Cell cell, bool has_water) const {
  const auto side_with = [&](Terrain terrain) {
    return first_direction([&](Direction way) {
      const Cell bed = cell + way;
      return way <= kEast && board_.terrain(bed) == terrain && board_.vacant(bed) && !frozen(bed);
    });
  };
  if (const auto watered = side_with(Terrain::kFertile)) {
    return action(Verb::kSow, *watered);
  }
  const auto bare = has_water ? side_with(Terrain::kEmpty) : std::nullopt;
  return bare ? std::optional(action(Verb::kUse, *bare)) : std::nullopt;
}

int Chart::steps_to(Terrain terrain, const Beacon& from) const {
  int steps = Beacon::kNoWay;
  for_each_in_square(from.cell(), kWidth, [&](Cell cell) {
    steps = board_.terrain(cell) == terrain ? std::min(steps, from.steps(cell)) : steps;
  });
  return steps;
}

void Chart::share(Cell loom, int side) {
  for_each_in_square(loom, kYardRadius, [&](Cell cell) {
    const Offset offset = cell - loom;
    if (in_house(cell, loom)) {
      raise_doubt(cell, kMateInHouse);
    } else if ((offset.dx >= offset.dy ? 0 : 1) != side && board_.free(cell)) {
      const int steps = chebyshev(offset);
      raise_doubt(cell, steps == 1 || is_plot(cell, loom) ? kEvenOdds : steps <= kBusyRadius ? kMateInLane : 0);
    }
  });
  for_each_in_square(loom, kWidth, [&](Cell cell) {
    if ((cell.x() + cell.y()) % 2 != side && board_.terrain(cell) == Terrain::kWheat) {
      board_.set_terrain(cell, Terrain::kEmpty);
    }
  });
}

void Chart::foresee(Cell from, Action chosen) {
  const Cell to = from + kDirections[chosen % 8];
  if (chosen / 8 == static_cast<int>(Verb::kMove) && board_.occupant(from).is_villager() && board_.free(to)) {
    board_.put(to, board_.occupant(from));
    board_.clear(from);
  }
}

void Chart::go_blind(int team) {
  for_each_in_square({kBorder, kBorder}, kWidth, [&](Cell cell) {
    if (board_.occupant(cell).is_villager()) {
      raise_doubt(cell, board_.occupant(cell).team() == team ? 0 : kRivalStays);
      board_.clear(cell);
    } else if (board_.occupant(cell).is_tumor()) {
      for_each_in_square(cell, kTumorBerth, [&](Cell near) { raise_doubt(near, kNearTumor); });
    }
  });
}

std::optional<Cell> telling_cell(const World& one, const World& other, Cell loom, int radius) {
  return nearest(loom, radius, [&](Cell cell) {
    return chebyshev(cell - loom) > 1 && one.board().free(cell) != other.board().free(cell);
  });
}

}  // namespace cogas::tribal_village
