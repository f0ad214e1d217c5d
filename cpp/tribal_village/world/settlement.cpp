// Places the villages, walls, spawners, converters and mines of a new world.
#include <stdexcept>

#include "tribal_village/world/world.h"

namespace cogas::tribal_village {
namespace {

constexpr int kLooseWalls = 30;
constexpr int kConverters = 10;
constexpr int kMines = 20;
constexpr int kFirstHearts = 5;
constexpr int kFirstTumors = 3;

constexpr std::array<Offset, kHouseBuildings.size()> kHousePlan{{{0, 0}, {-2, -2}, {2, -2}, {-2, 2}, {2, 2}}};
constexpr std::array<Offset, 8> kHouseWalls{{{-1, -2}, {1, -2}, {-2, -1}, {2, -1}, {-2, 1}, {2, 1}, {-1, 2}, {1, 2}}};

bool square_is_free(const Board& board, Cell centre, int radius) {
  for (int dx = -radius; dx <= radius; ++dx) {
    for (int dy = -radius; dy <= radius; ++dy) {
      if (!board.free(centre + Offset{dx, dy})) {
        return false;
      }
    }
  }
  return true;
}

void level_square(Board& board, Cell centre, int radius) {
  for (int dx = -radius; dx <= radius; ++dx) {
    for (int dy = -radius; dy <= radius; ++dy) {
      board.set_terrain(centre + Offset{dx, dy}, Terrain::kEmpty);
    }
  }
}

Cell pick_spot(const Board& board, Random& random) {
  for (;;) {
    const int x = random.between(kBorder, kLastFieldX);
    const Cell cell(x, random.between(kBorder, kLastFieldY));
    if (board.free(cell)) {
      return cell;
    }
  }
}

// The villages are spread evenly round a rectangle, clockwise from a random start.
Cell village_anchor(int start, int team, int teams) {
  constexpr int kPerimeter = 452;
  const int along = (start + kPerimeter * team / teams) % kPerimeter;
  if (along <= 155) return {20 + along, 20};
  if (along <= 226) return {175, along - 135};
  if (along <= 381) return {401 - along, 91};
  return {20, 472 - along};
}

Cell pick_village_centre(const Board& board, Cell anchor, const std::vector<Cell>& villages, Random& random) {
  const auto suits = [&](Offset offset) {
    const int x = anchor.x() + offset.dx;
    const int y = anchor.y() + offset.dy;
    return in_field(x, y) && std::min({x - kBorder, kLastFieldX - x, y - kBorder, kLastFieldY - y}) <= 28 &&
           square_is_free(board, {x, y}, kHouseRadius) &&
           std::ranges::all_of(villages, [&](Cell other) { return chebyshev(Cell(x, y) - other) >= 18; });
  };
  for (int attempt = 0; attempt < 300; ++attempt) {
    const int jitter = 8 + attempt / 80;
    if (const Offset offset{random.between(-jitter, jitter), random.between(-jitter, jitter)}; suits(offset)) {
      return anchor + offset;
    }
  }
  for (int ring = 0; ring <= 28; ++ring) {
    for (int dy = -ring; dy <= ring; ++dy) {
      for (int dx = -ring; dx <= ring; ++dx) {
        if (chebyshev({dx, dy}) == ring && suits({dx, dy})) {
          return anchor + Offset{dx, dy};
        }
      }
    }
  }
  throw std::invalid_argument("this seed's map has no room for a village");
}

// Levels the ground and notes the site in `avoided`, unless no site far from those could be found.
Cell pick_spawner_site(Board& board, std::vector<Cell>& avoided, Random& random) {
  for (int attempt = 0; attempt < 200; ++attempt) {
    const Cell cell = pick_spot(board, random);
    const auto far = [&](Cell other) {
      const auto [dx, dy] = cell - other;
      return dx * dx + dy * dy >= 400;
    };
    if (square_is_free(board, cell, 1) && std::ranges::all_of(avoided, far)) {
      level_square(board, cell, 1);
      avoided.push_back(cell);
      return cell;
    }
  }
  return pick_spot(board, random);
}

}  // namespace

void World::settle() {
  Random random(seed_);
  std::vector<Cell> sites;
  const int start = random.between(0, 999'999);
  for (int team = 0; team < teams_; ++team) {
    sites.push_back(pick_village_centre(board_, village_anchor(start, team, teams_), sites, random));
    build_village(team, sites.back(), random);
  }
  for (int i = 0; i < kLooseWalls; ++i) {
    board_.put(pick_spot(board_, random), Occupant::wall());
  }
  for (int i = 0; i < teams_; ++i) {
    add_spawner(pick_spawner_site(board_, sites, random), random);
  }
  for (int i = 0; i < kConverters + kMines; ++i) {
    add_building(i < kConverters ? Kind::kConverter : Kind::kMine, pick_spot(board_, random));
    things_.add({.cell = buildings_.back().cell, .kind = buildings_.back().kind});  // It fills gaps in the list.
  }
}

void World::build_village(int team, Cell centre, Random& random) {
  level_square(board_, centre, kHouseRadius);
  tints_.add_house(centre);
  for (size_t i = 0; i < kHouseBuildings.size(); ++i) {
    add_building(kHouseBuildings[i], centre + kHousePlan[i]);
  }
  assembler(team).hearts = kFirstHearts;
  for (const Offset wall : kHouseWalls) {
    board_.put(centre + wall, Occupant::wall());
  }
  for (int slot = team * kTeamSize; slot < (team + 1) * kTeamSize; ++slot) {
    Villager& villager = villagers_[slot];
    villager.cell = board_.first_free_around(centre, kHouseRadius + 1).value_or(centre);  // The house has room for 12.
    villager.facing = kDirections[random.between(0, 3)];
    board_.put(villager.cell, Occupant::villager(slot));
  }
}

void World::add_building(Kind kind, Cell cell) {
  board_.put(cell, Occupant::building(static_cast<int>(buildings_.size())));
  buildings_.push_back({.kind = kind, .cell = cell});
}

void World::add_spawner(Cell cell, Random& random) {
  things_.add({.cell = cell, .kind = Kind::kSpawner, .active = true});
  board_.put(cell, Occupant::spawner());
  for (int i = 0; i < kFirstTumors; ++i) {
    if (const auto beside = board_.first_free_around(cell, 1)) {
      add_tumor(*beside);
      random.draw();  // Its facing.
    }
  }
}

}  // namespace cogas::tribal_village
