// The words and numbers of Cogs vs Clips on Polyworld (Softmax): Cooperative version 5 and FourScore version 3.
#pragma once

#include <array>
#include <cstdint>

#include "grid/grid.h"

namespace cogas::cogs_vs_clips::polyworld {

using grid::Cell;

inline constexpr int kTicks = 10'000;
inline constexpr int kTeamSize = 8;
inline constexpr int kMaxTeams = 4;
inline constexpr int kMaxSeats = kMaxTeams * kTeamSize;
inline constexpr int kSight = 6;

// Owner 0 is neutral, and team k is owner k + 1. In Cooperative the Clips are owner 2.
inline constexpr int kOwners = kMaxTeams + 1;
inline constexpr int kNeutral = 0;
inline constexpr int kClips = 2;
constexpr int owner_of(int slot) { return 1 + (slot / kTeamSize); }

// These three have the codes that Python knows. The state hash translates them into the game's own.
enum Action : std::uint8_t { kRest, kNorth, kSouth, kWest, kEast, kActions };
enum class Kind : std::uint8_t { kHub = 3, kJunction, kShip, kExtractor, kRigStation };
enum Rig : std::uint8_t { kNoRig, kAligner, kScrambler, kMiner, kScout, kRigs };

// What a cog's last action came to.
enum class Outcome : std::uint8_t {
  kNothing,
  kMoved,
  kBlocked,
  kMined,
  kDeposited,
  kFitted,
  kTookHeart,
  kAligned,
  kScrambled,
  kNoEnergy,
};

inline constexpr int kElements = 4;
using Goods = std::array<int, kElements>;  // Carbon, oxygen, germanium and silicon.
constexpr int total(const Goods& goods) { return goods[0] + goods[1] + goods[2] + goods[3]; }

struct Gear {
  Goods cost;
  int hp;
  int energy;
  int cargo;
  int dig;  // What one bump takes from an extractor.
};
inline constexpr std::array<Gear, kRigs> kGear{{
    {.cost = {}, .hp = 100, .energy = 20, .cargo = 4, .dig = 1},
    {.cost = {3, 1, 1, 1}, .hp = 100, .energy = 20, .cargo = 4, .dig = 1},
    {.cost = {1, 3, 1, 1}, .hp = 300, .energy = 20, .cargo = 4, .dig = 1},
    {.cost = {1, 1, 3, 1}, .hp = 100, .energy = 20, .cargo = 44, .dig = 10},
    {.cost = {1, 1, 1, 3}, .hp = 500, .energy = 120, .cargo = 4, .dig = 1},
}};

inline constexpr int kFirstHp = 50;
inline constexpr int kFirstHearts = 5;
inline constexpr Goods kFirstBank{24, 24, 24, 24};
inline constexpr Goods kHeartCost{7, 7, 7, 7};
inline constexpr int kMaxHearts = 10;
inline constexpr int kBankLimit = 10'000;  // Of all elements together.
inline constexpr int kMoveEnergy = 4;
inline constexpr int kHealing = 100;  // HP and energy for a tick on friendly ground.

inline constexpr int kLongRange = 25;  // Of an alignment from the hub, and of a hop in the chain that holds a junction.
inline constexpr int kShortRange = 15;  // Of an alignment from a junction, and of a hop in a ship's front.

inline constexpr int kDay = 200;  // The ships act at dusk, half way through.
constexpr int solar_energy(int tick) { return tick % kDay < kDay / 2 ? 3 : 1; }

// A place is an index into a plane. Planes have a margin, so that a look round any cell needs no bounds check.
using Place = int;
inline constexpr int kStride = 128;
inline constexpr int kMargin = 8;
constexpr int offset_of(Cell step) { return (step.row * kStride) + step.col; }
constexpr Place place_of(Cell cell) { return offset_of(cell + Cell{kMargin, kMargin}); }
constexpr Cell cell_of(Place place) { return {(place / kStride) - kMargin, (place % kStride) - kMargin}; }
constexpr int plane_size(int side) { return (side + (2 * kMargin)) * kStride; }
inline constexpr std::array<int, kActions> kMoves{0, -kStride, kStride, -1, 1};

struct Station {
  Kind kind = Kind::kHub;
  Cell cell;
  std::uint8_t owner = kNeutral;
  std::uint8_t element = 0;
  Rig rig = kNoRig;
  std::uint8_t stock = 0;
  std::uint8_t lane = 0;  // 1 to 4: a ship's own, or that of the ship that last took a junction.
};

struct Cog {
  Place place = 0;
  int hp = kFirstHp;
  int energy = kGear[kNoRig].energy;
  int hearts = 0;
  Goods cargo{};
  Rig rig = kNoRig;
  Action facing = kSouth;
  Action last_action = kRest;
  Outcome outcome = Outcome::kNothing;
};

// What one owner has.
struct Holdings {
  Goods bank{};
  int hearts = 0;
  int junctions = 0;
  int points = 0;  // Junctions held, summed over the ticks.
};

}  // namespace cogas::cogs_vs_clips::polyworld
