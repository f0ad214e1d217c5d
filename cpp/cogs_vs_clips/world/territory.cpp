#include "cogs_vs_clips/world/territory.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace cogas::cogs_vs_clips::polyworld {
namespace {

// Territory is worked out a patch at a time. A patch covers a junction's disc, in rows that suit vector instructions.
constexpr int kPatchReach = territory_radius(Kind::kJunction) - 1;
constexpr int kPatchSide = (2 * kPatchReach) + 1;
constexpr int kPatchWidth = 24;

// Junctions are so far apart, on every map, that the influences on a cell add up to less than 65,536.
using Influence = std::uint16_t;
using Patch = std::array<Influence, kPatchSide * kPatchWidth>;

// A source's influence on the cells round it, with zeros enough at the sides for any patch that it reaches.
class Stamp {
 public:
  explicit Stamp(int radius) : reach_(radius - 1) {
    constexpr int kUnit = 1024;
    for (int row = 0; row <= reach_; ++row) {
      for (int col = -reach_; col <= reach_; ++col) {
        const int distance = static_cast<int>(kUnit * std::sqrt(grid::squared_distance({row, col}, {})));
        rows_[row][kMiddle + col] = std::max(0, (kUnit * radius) - distance);
      }
    }
  }

  // `corner` is the patch's north-west one, as seen from the source.
  void add_to(Patch& patch, Cell corner) const {
    if (corner.col > reach_ || corner.col + kPatchWidth <= -reach_) {
      return;
    }
    for (int row = std::max(0, -reach_ - corner.row); row < std::min(kPatchSide, reach_ + 1 - corner.row); ++row) {
      std::array<Influence, kPatchWidth> added{};
      std::memcpy(added.data(), &rows_[std::abs(corner.row + row)][kMiddle + corner.col], sizeof(added));
      for (int col = 0; col < kPatchWidth; ++col) {
        patch[(row * kPatchWidth) + col] += added[col];
      }
    }
  }

 private:
  static constexpr int kRows = territory_radius(Kind::kHub);
  static constexpr int kMiddle = kRows + kPatchWidth;

  int reach_;
  std::array<std::array<Influence, 2 * kMiddle>, kRows> rows_{};
};

const Stamp& stamp_of(Kind kind) {
  static const Stamp hub(territory_radius(Kind::kHub));
  static const Stamp other(territory_radius(Kind::kJunction));
  return kind == Kind::kHub ? hub : other;
}

// The owner with the strictly greatest influence on each cell of the patch with this north-west corner.
Patch strongest(const Map& map, const Territory::Owned& owned, const Nodes& sources, Cell corner) {
  Patch most{};
  Patch owners{};
  for (Influence owner = 1; owner < kOwners; ++owner) {
    const Nodes own = sources & owned[owner];
    if (own.empty()) {
      continue;
    }
    Patch sum{};
    own.for_each([&](int node) {
      const Station& source = map.stations[map.nodes[node].station];
      stamp_of(source.kind).add_to(sum, corner - source.cell);
    });
    for (std::size_t cell = 0; cell < sum.size(); ++cell) {
      const Influence unless_beaten = sum[cell] == most[cell] ? Influence{kNeutral} : owners[cell];
      owners[cell] = sum[cell] > most[cell] ? owner : unless_beaten;
      most[cell] = std::max(most[cell], sum[cell]);
    }
  }
  return owners;
}

}  // namespace

Territory::Territory(const Map& map, const Owned& owned) : owners_(plane_size(map.side())) {
  for (int row = 0; row < map.side(); row += kPatchSide) {
    for (int col = 0; col < map.side(); col += kPatchSide) {
      paint(map, owned, owned[1] | owned[2] | owned[3] | owned[4], {row, col});
    }
  }
}

void Territory::repaint(const Map& map, const Owned& owned, const Node& junction) {
  paint(map, owned, junction.overlaps, junction.cell - Cell{kPatchReach, kPatchReach});
}

void Territory::paint(const Map& map, const Owned& owned, const Nodes& sources, Cell corner) {
  const Patch patch = strongest(map, owned, sources, corner);
  const int left = std::max(0, corner.col);
  const int right = std::min(map.side(), corner.col + kPatchSide);
  for (int row = std::max(0, corner.row); row < std::min(map.side(), corner.row + kPatchSide); ++row) {
    std::copy_n(&patch[((row - corner.row) * kPatchWidth) + left - corner.col], right - left,
                &owners_[place_of({row, left})]);
  }
}

}  // namespace cogas::cogs_vs_clips::polyworld
