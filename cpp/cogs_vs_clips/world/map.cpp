#include "cogs_vs_clips/world/map.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cogs_vs_clips/world/territory.h"

namespace cogas::cogs_vs_clips::polyworld {
namespace {

// Whether the territory of `source` can reach the square round the territory of a junction at `centre`.
bool reaches_square(const Station& source, Cell centre) {
  const auto outside = [](int gap) { return std::max(0, std::abs(gap) - territory_radius(Kind::kJunction) + 1); };
  const Cell gap{outside(source.cell.row - centre.row), outside(source.cell.col - centre.col)};
  return grid::squared_distance(gap, {}) < territory_radius(source.kind) * territory_radius(source.kind);
}

}  // namespace

Map::Map(Layout layout) : Layout(std::move(layout)), station_at(plane_size(side())), node_of(stations.size()) {
  for (int number = 0; number < std::ssize(stations); ++number) {
    const Station& station = stations[number];
    station_at[place_of(station.cell)] = number;
    if (station.kind > Kind::kShip) {
      continue;
    }
    node_of[number] = nodes.size();
    nodes.push_back({number, station.cell, {}, {}, {}});
    if (station.kind != Kind::kHub) {
      (station.kind == Kind::kShip ? ships : junctions).insert(node_of[number]);
    }
  }
  for (Node& node : nodes) {
    for (int other = 0; other < std::ssize(nodes); ++other) {
      const Station& there = stations[nodes[other].station];
      const int gap = grid::squared_distance(node.cell, there.cell);
      if (gap <= kShortRange * kShortRange) {
        node.short_links.insert(other);
      }
      if (gap <= kLongRange * kLongRange) {
        node.long_links.insert(other);
      }
      if (reaches_square(there, node.cell)) {
        node.overlaps.insert(other);
      }
    }
  }
}

Nodes Map::linked(const Nodes& from, Nodes Node::* links) const {
  Nodes all;
  from.for_each([&](int node) { all = all | nodes[node].*links; });
  return all;
}

Nodes Map::chained(Nodes from, Nodes through, Nodes Node::* links) const {
  for (Nodes frontier = from; !frontier.empty() && !through.empty();) {
    frontier = linked(frontier, links) & through;
    through = through - frontier;
    from = from | frontier;
  }
  return from;
}

}  // namespace cogas::cogs_vs_clips::polyworld
