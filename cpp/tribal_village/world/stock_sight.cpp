#include "tribal_village/world/stock_sight.h"

#include <functional>
#include <tuple>

namespace cogas::tribal_village {
namespace {

constexpr int kTerrainRadius = 20;
constexpr int kThingDistance = 29;
constexpr int kFarmRadius = 8;
constexpr int kSpearRadius = 4;

// Where several thrusts reach an offset, the lowest rank and then the lowest direction code is written last.
constexpr auto kSpearDirections = [] {
  std::array<std::array<int8_t, 2 * kSpearRadius + 1>, 2 * kSpearRadius + 1> directions{};
  for (auto& column : directions) {
    column.fill(-1);
  }
  for (int rank = 2; rank >= 0; --rank) {
    for (int code = 7; code >= 0; --code) {
      for (int i = 3 * rank; i < 3 * rank + 3; ++i) {
        const Offset offset = spear_sweep(kDirections[code])[i];
        directions[offset.dx + kSpearRadius][offset.dy + kSpearRadius] = static_cast<int8_t>(code);
      }
    }
  }
  return directions;
}();

// As BitPlane::nearest. If the last answer is still a candidate, nothing further off needs looking at.
template <class Rank>
std::optional<Cell> look_again(const BitPlane& cells, std::optional<Cell> last, Cell centre, int radius, int limit,
                               Rank rank) {
  if (last && cells[*last] && chebyshev(*last - centre) <= radius) {
    limit = std::min(limit, manhattan(*last - centre));
  }
  return cells.nearest(centre, radius, limit, rank);
}

enum Priority : uint8_t { kTumorFirst, kSpawnerNext, kRivalLast, kNoTarget };

Priority priority_of(const World& world, Occupant target, int slot) {
  if (!target.is_villager()) {
    return target.is_tumor() ? kTumorFirst : kSpawnerNext;
  }
  return team_of(target.slot()) != team_of(slot) && !world.villagers()[target.slot()].dead ? kRivalLast : kNoTarget;
}

std::optional<Direction> choose_thrust(const World& world, int slot) {
  const Cell me = world.villagers()[slot].cell;
  std::optional<Direction> choice;
  std::tuple<Priority, int, int> best{kNoTarget, 0, 0};  // Then the distance, then the place in the game's list.
  world.board().for_each_target(me, kSpearRadius, [&](Offset offset) {
    const Cell cell = me + offset;
    const Occupant target = world.board().occupant(cell);
    const auto direction = spear_direction(offset);
    if (!direction || (target.is_villager() && world.villagers()[target.slot()].cell != cell)) {
      return;
    }
    const std::tuple rank{priority_of(world, target, slot), chebyshev(offset),
                          target.is_villager() ? target.slot() : world.things().newest_on(cell)};
    if (rank < best) {
      best = rank;
      choice = direction;
    }
  });
  return choice;
}

}  // namespace

void TerrainLook::look(Cell centre, const Board& board) {
  centre_ = centre;
  additions_ = board.additions_of(terrain_);
  found_ = look_again(board.cells_of(terrain_), found_, centre, kTerrainRadius, 2 * kTerrainRadius, std::identity());
}

void HouseLook::look(Cell centre, const World& world) {
  centre_ = centre;
  found_.reset();
  int limit = kThingDistance;
  for (int team = 0; team < world.teams(); ++team) {
    const Cell cell = world.house_building(team, kind_).cell;
    if (const int distance = manhattan(cell - centre); distance <= limit) {
      found_ = cell;
      limit = distance - 1;
    }
  }
}

std::optional<Cell> TumorLook::from(Cell centre, const World& world) {
  const Things& things = world.things();
  if (centre != centre_ || removals_ != things.removals()) {
    const auto place_in_list = [&](Cell cell) { return things.first_on(cell, Kind::kTumor); };
    found_ = look_again(things.tumor_cells(), found_, centre, kThingDistance, kThingDistance, place_in_list);
  } else {
    for (const Thing& newcomer : things.list().subspan(things_)) {
      const int limit = found_ ? manhattan(*found_ - centre) - 1 : kThingDistance;
      if (newcomer.kind == Kind::kTumor && manhattan(newcomer.cell - centre) <= limit) {
        found_ = newcomer.cell;
      }
    }
  }
  centre_ = centre;
  removals_ = things.removals();
  things_ = things.size();
  return found_;
}

std::optional<Direction> spear_direction(Offset offset) {
  if (chebyshev(offset) > kSpearRadius) {
    return std::nullopt;
  }
  const int8_t code = kSpearDirections[offset.dx + kSpearRadius][offset.dy + kSpearRadius];
  return code < 0 ? std::nullopt : std::optional(static_cast<Direction>(code));
}

std::optional<Direction> choose_attack(const World& world, int slot) {
  const Villager& me = world.villagers()[slot];
  if (me.items[kSpear] > 0) {
    if (const auto thrust = choose_thrust(world, slot)) {
      return thrust;
    }
  }
  std::pair best{kNoTarget, kNorth};
  world.board().for_each_target(me.cell, 1, [&](Offset offset) {
    best = std::min(best, {priority_of(world, world.board().occupant(me.cell + offset), slot), heading(offset)});
  });
  return best.first == kNoTarget ? std::nullopt : std::optional(best.second);
}

Direction first_lantern_beside(const World& world, Cell cell) {
  const Things& things = world.things();
  int first = things.size();
  things.lantern_cells().for_each_near(
      cell, 1, [&](Cell beside) { first = std::min(first, things.first_on(beside, Kind::kLantern)); });
  return heading(things[first].cell - cell);
}

Plots survey_plots(const World& world, Cell farmer) {
  Plots plots;
  int least = 2 * kFarmRadius + 1;
  world.board().cells_of(Terrain::kFertile).for_each_near(farmer, kFarmRadius, [&](Cell cell) {
    if (world.board().vacant(cell)) {
      ++plots.count;
      if (const int distance = manhattan(cell - farmer); distance < least) {
        least = distance;
        plots.nearest = cell;
      }
    }
  });
  return plots;
}

std::optional<Cell> nearest_bare_ground(const World& world, Cell farmer) {
  for (int distance = 0; distance <= 2 * kFarmRadius; ++distance) {
    for (int dx = -std::min(distance, kFarmRadius); dx <= std::min(distance, kFarmRadius); ++dx) {
      const int dy = distance - std::abs(dx);
      for (const Cell cell : {farmer + Offset{dx, -dy}, farmer + Offset{dx, dy}}) {
        if (dy <= kFarmRadius && world.board().vacant(cell) && world.board().terrain(cell) == Terrain::kEmpty) {
          return cell;
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<Cell> nearest_hungry_mate(const World& world, int slot) {
  const Villager& me = world.villagers()[slot];
  std::optional<Cell> nearest;
  for (const Villager& mate : world.villagers().subspan(team_of(slot) * kTeamSize, kTeamSize)) {
    if (&mate != &me && mate.items[kBread] == 0 &&
        (!nearest || chebyshev(mate.cell - me.cell) < chebyshev(*nearest - me.cell))) {
      nearest = mate.cell;
    }
  }
  return nearest;
}

}  // namespace cogas::tribal_village
