#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cogs_vs_clips/world/map.h"

namespace cogas::cogs_vs_clips::polyworld {

constexpr int territory_radius(Kind kind) { return kind == Kind::kHub ? 20 : 10; }

// Whose ground each cell is. Off the map it is neutral.
class Territory {
 public:
  using Owned = std::array<Nodes, kOwners>;

  Territory(const Map& map, const Owned& owned);

  [[nodiscard]] const std::uint8_t* owners() const { return owners_.data(); }  // A plane.

  // Call it when a junction has changed hands.
  void repaint(const Map& map, const Owned& owned, const Node& junction);

 private:
  void paint(const Map& map, const Owned& owned, const Nodes& sources, Cell corner);

  std::vector<std::uint8_t> owners_;
};

}  // namespace cogas::cogs_vs_clips::polyworld
