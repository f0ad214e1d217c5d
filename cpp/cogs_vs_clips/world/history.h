// A world's state as rows of small numbers, and those rows over many ticks.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cogs_vs_clips/world/world.h"

namespace cogas::cogs_vs_clips::polyworld {

inline constexpr std::array kCogColumns{"row",    "col",    "facing",    "rig",     "hp",     "energy",
                                        "carbon", "oxygen", "germanium", "silicon", "hearts", "outcome"};
inline constexpr std::array kStationColumns{"kind", "row", "col", "owner", "element", "rig", "stock", "lane"};
inline constexpr std::array kTeamColumns{"carbon", "oxygen", "germanium", "silicon", "hearts", "junctions"};
inline constexpr std::array kChangeColumns{"tick", "station", "owner", "stock"};

using Rows = std::vector<std::int16_t>;

void append_cogs(const World& world, Rows& rows);
void append_stations(const World& world, Rows& rows);
void append_teams(const World& world, Rows& rows);

// Each list has the state at the start and after every tick.
struct History {
  std::vector<std::uint32_t> hashes;
  Rows cogs;
  Rows teams;
  Rows changes;  // Instead, a row for each station whose owner or stock is new in a state.
};

// As World::play.
History play_with_history(World& world, std::span<const std::uint8_t> actions);

}  // namespace cogas::cogs_vs_clips::polyworld
