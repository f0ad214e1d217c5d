// The words and numbers of Cogs vs Clips (Softmax), mission machina_1. rules.py gives Python the same codes.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>

#include "grid/grid.h"

namespace cogas::cogs_vs_clips {

using grid::Cell;

inline constexpr int kMapSide = 98;
inline constexpr int kBorder = 5;  // Solid wall.
inline constexpr int kSight = 6;
inline constexpr int kSightSquared = 37;
inline constexpr int kCogs = 8;
inline constexpr int kElements = 4;  // Carbon, oxygen, germanium and silicon.
inline constexpr int kFullHp = 100;

inline constexpr Cell kHub{48, 48};
inline constexpr std::array<Cell, 4> kShips{{{6, 6}, {6, 91}, {91, 6}, {91, 91}}};
inline constexpr std::array<Cell, kCogs> kSpawns{
    {{45, 48}, {46, 48}, {48, 45}, {48, 46}, {48, 50}, {48, 51}, {50, 48}, {51, 48}}};

inline constexpr int kHubRange = 25;       // A junction can be aligned this far from the hub,
inline constexpr int kJunctionRange = 15;  // or this far from another of the Cogs'. It is also the ships' reach.

constexpr bool within(Cell a, Cell b, int range) { return grid::squared_distance(a, b) <= range * range; }

enum class Kind : std::uint8_t { kUnknown, kFloor, kWall, kHub, kJunction, kShip, kExtractor, kStation, kCog };
enum class Ground : std::uint8_t { kNeutral, kFriendly, kHostile };
enum class Rig : std::uint8_t { kNone, kAligner, kScrambler, kMiner, kScout };
enum class Owner : std::uint8_t { kNeutral, kCogs, kClips, kShared };  // One bit for each team.

constexpr bool scores(Owner owner) { return owner == Owner::kCogs || owner == Owner::kShared; }
constexpr bool is_open(Kind kind) { return kind <= Kind::kFloor; }

using Elements = std::array<int, kElements>;

struct Cog {
  int slot = 0;
  Cell cell;
  int hp = 0;
  int hearts = 0;
  Rig rig = Rig::kNone;
  Elements cargo{};
  int seen_at = -1;
  int moved_at = -1;  // When it was first seen on this cell.

  [[nodiscard]] int load() const { return std::reduce(cargo.begin(), cargo.end()); }
};

struct Junction {
  Cell cell;
  Owner owner = Owner::kNeutral;  // As last seen, or as a wave since then should have left it.
  Owner seen_owner = Owner::kNeutral;
  unsigned ships = 0;     // A bit for each ship whose tag it carries.
  bool in_range = false;  // Whether what is known lets it be aligned.
};

struct Extractor {
  Cell cell;
  int element = 0;
  int amount = 0;
};

}  // namespace cogas::cogs_vs_clips
