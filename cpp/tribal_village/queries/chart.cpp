#include "tribal_village/queries/chart.h"

#include <stdexcept>

namespace cogas::tribal_village {
namespace {

constexpr int kMaxClearance = 20;
constexpr Offset kLoomToHouse{-kHouseRadius, -kHouseRadius};

bool in_house(Cell cell, Cell loom) { return chebyshev(cell - (loom + kLoomToHouse)) <= kHouseRadius; }

bool on_side(Offset from_loom, int side) { return (side == 0 && from_loom.dx > 0) || (side == 1 && from_loom.dx < 0); }

template <class Test>
std::optional<Cell> nearest(Cell centre, int radius, Test test) {
  std::optional<Cell> best;
  for_each_in_square(centre, radius, [&](Cell cell) {
    if (test(cell) && (!best || manhattan(cell - centre) < manhattan(*best - centre))) {
      best = cell;
    }
  });
  return best;
}

}  // namespace

float checked_chance(float chance) {
  if (std::isnan(chance) || chance < 0 || chance > 1) {
    throw std::invalid_argument("a chance must be from 0 to 1");
  }
  return chance;
}

bool Chart::crowded(Cell lantern, Direction push) const {
  const auto has_room = [&](Cell to) {
    bool room = board_.free(to);
    for (int dx = -kLanternSpacing; room && dx <= kLanternSpacing; ++dx) {
      for (int dy = -kLanternSpacing; room && dy <= kLanternSpacing; ++dy) {
        const Cell near = to + Offset{dx, dy};
        room = near == lantern || !board_.occupant(near).is_lantern();
      }
    }
    return room;
  };
  return !has_room(lantern + push + push) &&
         std::ranges::none_of(kDirections, [&](Direction way) { return has_room(lantern + way); });
}

bool Chart::beside_tumor(Cell cell) const {
  return std::ranges::any_of(kSides, [&](Direction side) { return board_.occupant(cell + side).is_tumor(); });
}

std::optional<Cell> Chart::tumor_near(Cell centre, int radius) const {
  return nearest(centre, radius, [&](Cell cell) { return board_.occupant(cell).is_tumor(); });
}

bool Chart::is_plot(Cell cell, Cell loom) const {
  const Offset offset = cell - loom;
  return manhattan(offset) % 2 == pattern_.colour && board_.free(cell) && chebyshev(offset) <= pattern_.radius &&
         chebyshev(offset) > pattern_.garden && !in_house(cell, loom) && board_.terrain(cell) != Terrain::kBridge &&
         !frozen(cell);
}

std::optional<Direction> Chart::plot_beside(Cell cell, Cell loom) const {
  const auto found = std::ranges::find_if(
      kDirections, [&](Direction way) { return doubt(cell + way) == 0 && is_plot(cell + way, loom); });
  return found == kDirections.end() ? std::nullopt : std::optional(*found);
}

std::optional<Action> Chart::tend(Cell cell, bool has_water) const {
  const auto side_with = [&](Terrain terrain) {
    std::optional<Direction> best;
    for (const Direction way : {kNorth, kSouth, kWest, kEast}) {
      const Cell bed = cell + way;
      if (board_.terrain(bed) == terrain && board_.vacant(bed) && !frozen(bed) &&
          (!best || doubt(bed) < doubt(cell + *best))) {
        best = way;
      }
    }
    return best;
  };
  if (const auto watered = side_with(Terrain::kFertile)) {
    return action(Verb::kSow, *watered);
  }
  const auto bare = has_water ? side_with(Terrain::kEmpty) : std::nullopt;
  return bare ? std::optional(action(Verb::kUse, *bare)) : std::nullopt;
}

std::optional<Direction> Chart::bed_beside(Cell cell, Cell loom) const {
  constexpr int kUnfit = 3 * kCertain;
  const auto fault = [&](Direction side) {
    const Cell bed = cell + side;
    const bool fit = board_.free(bed) && board_.terrain(bed) != Terrain::kBridge;
    return fit ? doubt(bed) + (is_plot(bed, loom) ? kCertain / 4 : 0) : kUnfit;
  };
  const Direction best = std::ranges::min(kSides, {}, fault);
  return fault(best) < kUnfit ? std::optional(best) : std::nullopt;
}

std::optional<Supply> Chart::supply(Terrain terrain, Cell from, const DistanceField& then, SupplyCosts costs) const {
  std::optional<Supply> best;
  float least = DistanceField::kNoWay;
  for_each_in_square(from, kWidth, [&](Cell cell) {
    // Nothing grows on a bridge, so the water beside one is no place to draw.
    if (board_.terrain(cell) != terrain ||
        (terrain == Terrain::kWater && board_.cells_of(Terrain::kBridge).square(cell, 1) != 0)) {
      return;
    }
    int onward = DistanceField::kNoWay;
    float cost = costs.frost * risk_.frost(cell) + (foreign_[cell] ? costs.foreign : 0);
    for (const Direction way : kDirections) {
      onward = std::min(onward, then.steps(cell + way));
      cost += way > kEast && board_.terrain(cell + way) != terrain ? costs.edge : 0;
    }
    const int steps = std::max(chebyshev(cell - from) - 1, std::abs(then.steps(from) - onward)) + onward;
    if (cost += static_cast<float>(steps); cost < least && !frozen(cell)) {
      best = {cell, steps};
      least = cost;
    }
  });
  return best;
}

int Chart::steps_to(Terrain terrain, const DistanceField& from) const {
  int steps = DistanceField::kNoWay;
  for (int radius = 8; steps > radius / 2 && radius < 2 * kWidth; radius *= 2) {
    for_each_in_square(from.cell(), radius, [&](Cell cell) {
      steps = board_.terrain(cell) == terrain ? std::min(steps, from.steps(cell)) : steps;
    });
  }
  return steps;
}

void Chart::keep_to_lanes(Cell loom) { plot_parity_ = (loom.x() + loom.y() + pattern_.colour) % 2; }

void Chart::keep_clear(int toll) {
  within("a toll for clearance", toll, 0, kMaxClearance);
  constexpr int kNearMiss = 6;  // How likely an error of one diagonal step is, where one onto the other colour is 1.
  for_each_in_square({kBorder, kBorder}, kWidth, [&](Cell cell) {
    int risk = 0;
    for (int dx = -2; dx <= 2; ++dx) {
      for (int dy = -2; dy <= 2; ++dy) {
        const int likelihood = (dx + dy) % 2 != 0 ? 1 : std::abs(dx) == 1 ? kNearMiss : 2;
        risk += impassable(cell + Offset{dx, dy}) ? likelihood : 0;
      }
    }
    tolls_[cell] = static_cast<uint8_t>(toll * std::min(risk, 4 * kNearMiss) / kNearMiss);
  });
}

void Chart::share_yard(Cell loom, int side, MateOdds odds) {
  for_each_in_square(loom, pattern_.radius, [&](Cell cell) {
    const Offset offset = cell - loom;
    if (in_house(cell, loom)) {
      raise_doubt(cell, odds.house);
    } else if (!on_side(offset, side) && board_.free(cell)) {
      const int steps = chebyshev(offset);
      raise_doubt(cell, steps == 1 || is_plot(cell, loom) ? odds.plot : steps <= odds.lane_radius ? odds.lane : 0);
    }
  });
}

void Chart::share_land(Cell loom, int side, int radius, int toll) {
  within("a toll for trespass", toll, 0, kMaxClearance);
  for_each_in_square(loom, radius, [&](Cell cell) {
    if (!on_side(cell - loom, side)) {
      tolls_[cell] = static_cast<uint8_t>(std::min(tolls_[cell] + toll, kCertain));
      foreign_.assign(cell, true);
    }
  });
}

void Chart::share_wheat(int side) {
  for_each_in_square({kBorder, kBorder}, kWidth, [&](Cell cell) {
    if ((cell.x() + cell.y()) % 2 != side && board_.terrain(cell) == Terrain::kWheat) {
      board_.set_terrain(cell, Terrain::kEmpty);
    }
  });
}

void Chart::reclaim_wheat(int side) {
  for_each_in_square({kBorder, kBorder}, kWidth, [&](Cell cell) {
    if ((cell.x() + cell.y()) % 2 != side && scenario_->world().board().terrain(cell) == Terrain::kWheat) {
      board_.set_terrain(cell, Terrain::kWheat);
    }
  });
}

void Chart::foresee(Cell from, Action chosen) {
  const Cell to = from + kDirections[chosen % 8];
  if (verb_of(chosen) == Verb::kMove && board_.occupant(from).is_villager() && board_.free(to)) {
    board_.put(to, board_.occupant(from));
    board_.clear(from);
  }
}

void Chart::forget_villagers(int team, float rival_stays) {
  for_each_in_square({kBorder, kBorder}, kWidth, [&](Cell cell) {
    if (board_.occupant(cell).is_villager()) {
      raise_doubt(cell, board_.occupant(cell).team() == team ? 0 : rival_stays);
      board_.clear(cell);
    }
  });
}

void Chart::forget_tumors() {
  for_each_in_square({kBorder, kBorder}, kWidth, [&](Cell cell) {
    if (board_.occupant(cell).is_tumor()) {
      board_.clear(cell);
    }
  });
}

void Chart::forget_wheat(Cell centre, int radius) {
  for_each_in_square(centre, radius, [&](Cell cell) {
    if (board_.terrain(cell) == Terrain::kWheat) {
      board_.set_terrain(cell, Terrain::kEmpty);
    }
  });
}

std::optional<Cell> differing_cell(const World& one, const World& other, Cell loom, int radius) {
  return nearest(loom, radius, [&](Cell cell) {
    return chebyshev(cell - loom) > 1 && one.board().free(cell) != other.board().free(cell);
  });
}

}  // namespace cogas::tribal_village
