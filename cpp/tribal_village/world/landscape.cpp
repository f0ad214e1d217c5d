#include "tribal_village/world/landscape.h"

#include <cmath>
#include <iterator>
#include <span>
#include <vector>

namespace cogas::tribal_village {
namespace {

using Path = std::vector<Cell>;

struct River {
  Path main;
  Path branch;
  size_t fork = 0;  // An index into `main`; 0 until there is one.
};

// Half the width and height of what is laid round a point of a path.
constexpr Offset kMainWater{3, 3};
constexpr Offset kBranchWater{2, 2};
constexpr Offset kMainBridge{1, 4};
constexpr Offset kBranchBridge{4, 1};

// The river keeps out of the field's four corners.
bool reserved(int x, int y) { return in_field(x, y) && (x <= 14 || x >= 181) && (y <= 14 || y >= 97); }

Path trace_branch(int x, int y, Random& random) {
  Path branch;
  const auto append = [&] {
    if (!reserved(x, y)) {
      branch.emplace_back(x, y);
    }
  };
  const int slope = y < kHeight / 2 ? -1 : 1;
  while (y > 10 && y < 102) {
    ++x;
    y += slope;
    if (random.chance(0.15)) {
      y += random.pick(std::array{-1, 0, 1});
    }
    if (!in_field(x, y)) {
      break;
    }
    append();
  }
  while (slope < 0 ? y > kBorder : y <= kLastFieldY) {
    y += slope;
    append();
  }
  return branch;
}

River trace_river(Random& random) {
  River river;
  for (int x = kBorder, y = random.between(38, 74); in_field(x, y); ++x) {
    river.main.emplace_back(x, y);
    if (river.fork == 0 && river.main.size() >= 25 && random.chance(0.5)) {
      river.fork = river.main.size() - 1;
      river.branch = trace_branch(x, y, random);
    }
    if (random.chance(0.3)) {
      y += random.pick(std::array{-1, 0, 0, 1});
    }
  }
  return river;
}

void lay(Board& board, Cell centre, Offset half, Terrain terrain) {
  for (int x = centre.x() - half.dx; x <= centre.x() + half.dx; ++x) {
    for (int y = centre.y() - half.dy; y <= centre.y() + half.dy; ++y) {
      if (on_map(x, y) && board.terrain({x, y}) != terrain && !reserved(x, y)) {
        board.set_terrain({x, y}, terrain);
      }
    }
  }
}

Path bridge_sites(const Path& path) {
  Path sites;
  std::ranges::copy_if(path, std::back_inserter(sites), [](Cell cell) {
    return cell.x() > 10 && cell.x() < 186 && cell.y() > 10 && cell.y() < 102 && !reserved(cell.x(), cell.y());
  });
  return sites;
}

void build_bridges(Board& board, const River& river, Random& random) {
  const Path main = bridge_sites(river.main);
  const Path branch = bridge_sites(river.branch);
  size_t left = random.between(4, 5);
  const auto build_midway = [&](std::span<const Cell> sites, Offset half) {
    if (!sites.empty()) {
      lay(board, sites[sites.size() / 2], half, Terrain::kBridge);
      --left;
    }
  };
  const auto build_evenly = [&](const Path& sites, Offset half) {
    const size_t step = std::max<size_t>(1, sites.size() / (left + 1));
    for (size_t i = step; left > 0 && i < sites.size(); i += step, --left) {
      lay(board, sites[i], half, Terrain::kBridge);
    }
  };
  if (!river.branch.empty()) {
    const size_t fork = std::min(river.fork, main.size());
    build_midway(std::span(main).first(fork), kMainBridge);
    build_midway(branch, kBranchBridge);
    build_midway(std::span(main).subspan(fork), kMainBridge);
  }
  build_evenly(main, kMainBridge);
  build_evenly(branch, kBranchBridge);
}

Cell pick_patch_centre(Random& random) {
  const int x = random.between(7, 189);
  return {x, random.between(7, 105)};
}

Cell pick_waterside(const Board& board, Random& random) {
  for (int attempt = 1;; ++attempt) {
    const Cell centre = pick_patch_centre(random);
    bool wet = false;
    board.cells_of(Terrain::kWater).for_each_near(centre, 5, [&](Cell) { wet = true; });
    if (wet || attempt == 12) {
      return centre;
    }
  }
}

// A round patch whose density falls from `density` at the centre by `thinning` towards the rim.
void grow_patch(Board& board, Cell centre, Terrain crop, double density, double thinning, Random& random) {
  const int radius = random.between(3, 10) / 2;
  for (int dx = -radius; dx <= radius; ++dx) {
    for (int dy = -radius; dy <= radius; ++dy) {
      const Cell cell = centre + Offset{dx, dy};
      const int squared = dx * dx + dy * dy;
      if (squared <= radius * radius && on_map(centre.x() + dx, centre.y() + dy) &&
          board.terrain(cell) == Terrain::kEmpty && random.chance(density - std::sqrt(squared) / radius * thinning)) {
        board.set_terrain(cell, crop);
      }
    }
  }
}

}  // namespace

void shape_landscape(Board& board, int seed) {
  Random random(seed);
  const River river = trace_river(random);
  for (const Cell cell : river.main) {
    lay(board, cell, kMainWater, Terrain::kWater);
  }
  for (const Cell cell : river.branch) {
    lay(board, cell, kBranchWater, Terrain::kWater);
  }
  build_bridges(board, river, random);
  for (int patches = 4 * random.between(14, 20); patches > 0; --patches) {
    grow_patch(board, pick_waterside(board, random), Terrain::kWheat, 1.0, 0.3, random);
  }
  for (int patches = 4 * random.between(14, 20); patches > 0; --patches) {
    grow_patch(board, pick_patch_centre(random), Terrain::kTree, 0.8, 0.4, random);
  }
}

}  // namespace cogas::tribal_village
