// The generator of Cooperative's maps. The order of its draws is part of the rules.
#include <algorithm>
#include <utility>

#include "cogs_vs_clips/world/layout.h"
#include "cogs_vs_clips/world/random.h"

namespace cogas::cogs_vs_clips::polyworld {
namespace {

class Generator {
 public:
  explicit Generator(std::int32_t map_seed)
      : random_(map_seed), layout_{false, map_seed, grid::Grid<std::uint8_t>({kSide, kSide}), {}, {}} {}

  Layout generate() && {
    wall_ring(0, kLast);
    cut_notches();
    drop_blocks();
    place_fixed_stations();
    place_junctions();
    place_extractors();
    clear_corridors();
    build_compound();
    layout_.spawns = {{41, 43}, {43, 45}, {45, 43}, {43, 41}, {43, 46}, {43, 40}, {46, 43}, {40, 43}};
    return std::move(layout_);
  }

 private:
  static constexpr int kSide = 88;
  static constexpr int kLast = kSide - 1;
  static constexpr int kMiddle = 43;
  static constexpr int kCentre = 13;      // How far from the middle nothing is placed at random.
  static constexpr int kFieldFirst = 10;  // Extractors and corridors lie on the rows and columns from this one
  static constexpr int kFieldLast = 77;   // to this one.
  static constexpr int kStock = 200;

  static bool near_middle(Cell cell, int reach) {
    return std::abs(cell.row - kMiddle) <= reach && std::abs(cell.col - kMiddle) <= reach;
  }

  // Sets the rectangle between two opposite corners, as far as it is on the map.
  void fill(Cell a, Cell b, bool wall) {
    const int left = std::max(0, std::min(a.col, b.col));
    const int right = std::min(kLast, std::max(a.col, b.col));
    for (int row = std::max(0, std::min(a.row, b.row)); row <= std::min(kLast, std::max(a.row, b.row)); ++row) {
      std::ranges::fill(layout_.walls.row(row).subspan(left, right - left + 1), wall);
    }
  }

  void wall_ring(int first, int last) {
    for (const int line : {first, last}) {
      fill({line, first}, {line, last}, true);
      fill({first, line}, {last, line}, true);
    }
  }

  Cell draw_cell(int low, int high) {
    const int col = random_.between(low, high);
    return {random_.between(low, high), col};
  }

  void cut_notches() {
    for (const bool upright : {false, true}) {
      for (int anchor = 0; anchor < kSide; anchor += 3) {
        cut_notch(anchor, upright, false);
        cut_notch(anchor, upright, true);
      }
    }
  }

  // A wedge of wall that points inwards from an edge.
  void cut_notch(int anchor, bool upright, bool far_edge) {
    if (random_.between(0, 9) >= 6) {
      return;
    }
    const int depth = random_.between(2, 8);
    const int base = random_.between(2, 6);
    for (int layer = 0; layer < depth; ++layer) {
      const int line = far_edge ? kLast - layer : layer;
      const auto on_line = [&](int along) { return upright ? Cell{along, line} : Cell{line, along}; };
      if (const int half = ((2 * base * (depth - layer)) + depth) / (2 * depth); half > 0) {
        fill(on_line(anchor - half), on_line(anchor + half), true);
      }
    }
  }

  void drop_blocks() {
    for (int block = 0; block < 100; ++block) {
      if (const Cell corner = draw_cell(4, 81); !near_middle(corner, kCentre + 2)) {
        fill(corner, corner + Cell{2, 2}, true);
      }
    }
  }

  void place(const Station& station) {
    layout_.stations.push_back(station);
    for (const Cell step : {Cell{}, grid::kSteps[0], grid::kSteps[1], grid::kSteps[2], grid::kSteps[3]}) {
      layout_.walls[station.cell + step] = 0;
      taken_[station.cell + step] = 1;
    }
  }

  void place_extractor(Cell cell, std::uint8_t element) {
    place({.kind = Kind::kExtractor, .cell = cell, .element = element, .stock = kStock});
  }

  void place_fixed_stations() {
    place({.kind = Kind::kHub, .cell = {kMiddle, kMiddle}, .owner = 1});
    for (const auto& [rig, col] : {std::pair{kMiner, 44}, {kAligner, 40}, {kScrambler, 42}, {kScout, 46}}) {
      place({.kind = Kind::kRigStation, .cell = {47, col}, .owner = 1, .rig = rig});
    }
    std::uint8_t element = 0;
    for (const Cell cell : {Cell{35, 35}, {35, 51}, {51, 35}, {51, 51}}) {
      place_extractor(cell, element++);
    }
    place({.kind = Kind::kJunction, .cell = {47, 43}});
    std::uint8_t lane = 0;
    for (const Cell cell : {Cell{2, 2}, {2, 85}, {85, 2}, {85, 85}}) {
      place({.kind = Kind::kShip, .cell = cell, .owner = kClips, .lane = ++lane});
    }
  }

  void place_junctions() {
    for (int row = 10; row <= 74; row += 8) {
      for (int col = 10; col <= 74; col += 8) {
        if (const Cell cell = Cell{row, col} + draw_cell(-1, 1); !near_middle(cell, kCentre)) {
          place({.kind = Kind::kJunction, .cell = cell});
        }
      }
    }
  }

  void place_extractors() {
    for (std::uint8_t element = 0; element < kElements; ++element) {
      for (int placed = 0; placed < 60;) {
        if (const Cell cell = draw_cell(kFieldFirst, kFieldLast); !near_middle(cell, kCentre) && taken_[cell] == 0) {
          place_extractor(cell, element);
          ++placed;
        }
      }
    }
  }

  // Two cells wide: from each station into the field, across to the middle column, and along that to the hub.
  void clear_corridors() {
    for (const Station& station : layout_.stations) {
      const auto [row, col] = station.cell;
      const int turn = std::clamp(row, kFieldFirst, kFieldLast);
      fill({row, col}, {turn, col + 1}, false);
      fill({turn, col}, {turn + 1, kMiddle}, false);
      fill({turn, kMiddle}, {kMiddle, kMiddle + 1}, false);
    }
  }

  void build_compound() {
    fill({kMiddle - kCentre, kMiddle - kCentre}, {kMiddle + kCentre, kMiddle + kCentre}, false);
    wall_ring(33, 53);
    fill({33, 41}, {53, 45}, false);
    fill({41, 33}, {45, 53}, false);
  }

  Random random_;
  Layout layout_;
  grid::Grid<std::uint8_t> taken_{{kSide, kSide}};  // The stations and their four neighbours.
};

}  // namespace

Layout cooperative_layout(std::int32_t map_seed) { return Generator(map_seed).generate(); }

}  // namespace cogas::cogs_vs_clips::polyworld
