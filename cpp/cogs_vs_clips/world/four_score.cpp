#include <algorithm>
#include <utility>

#include "cogs_vs_clips/world/four_score_map.h"
#include "cogs_vs_clips/world/layout.h"

namespace cogas::cogs_vs_clips::polyworld {

Layout four_score_layout() {
  namespace table = four_score_map;
  constexpr int kWord = table::kSide / 2;
  constexpr std::uint8_t kStock = 100;
  constexpr std::array<Cell, kMaxTeams> kHubs{{{29, 29}, {29, 89}, {89, 29}, {89, 89}}};
  const auto cell_at = [](int index) { return Cell{index / table::kSide, index % table::kSide}; };

  Layout layout{true, 0, grid::Grid<std::uint8_t>({table::kSide, table::kSide}), {}, {}};
  for (int index = 0; index < table::kSide * table::kSide; ++index) {
    layout.walls[cell_at(index)] =
        (table::kWalls[index / kWord] >> static_cast<unsigned>(kWord - 1 - (index % kWord))) & 1U;
  }
  auto& stations = layout.stations;
  for (std::uint8_t owner = 1; owner <= kMaxTeams; ++owner) {
    stations.push_back({.kind = Kind::kHub, .cell = kHubs[owner - 1], .owner = owner});
    for (const Cell step : {Cell{-3, 0}, {-2, 0}, {0, -3}, {0, -2}, {0, 2}, {0, 3}, {2, 0}, {3, 0}}) {
      layout.spawns.push_back(kHubs[owner - 1] + step);
    }
  }
  for (const auto& [rig, col] : {std::pair{kMiner, 1}, {kAligner, -3}, {kScrambler, -1}, {kScout, 3}}) {
    for (std::uint8_t owner = 1; owner <= kMaxTeams; ++owner) {
      stations.push_back(
          {.kind = Kind::kRigStation, .cell = kHubs[owner - 1] + Cell{4, col}, .owner = owner, .rig = rig});
    }
  }
  for (const int index : table::kJunctions) {
    stations.push_back({.kind = Kind::kJunction, .cell = cell_at(index)});
  }
  const auto first_extractor = std::ssize(stations);
  for (std::uint8_t element = 0; element < kElements; ++element) {
    for (const int index : table::kExtractors[element]) {
      stations.push_back({.kind = Kind::kExtractor, .cell = cell_at(index), .element = element, .stock = kStock});
    }
  }
  std::ranges::sort(stations.begin() + first_extractor, stations.end(), {},
                    [](const Station& each) { return place_of(each.cell); });
  return layout;
}

}  // namespace cogas::cogs_vs_clips::polyworld
