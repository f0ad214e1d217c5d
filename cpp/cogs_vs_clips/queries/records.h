// What a cog is told of the rules, and the records that it keeps. rules.py has the numbers, and the same codes.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

#include "grid/grid.h"

namespace cogas::cogs_vs_clips {

using grid::Cell;

inline constexpr int kSight = 6;
inline constexpr int kElements = 4;  // Carbon, oxygen, germanium and silicon.
inline constexpr int kRigs = 5;
inline constexpr int kNever = -1;  // In place of a step.

constexpr bool within(Cell a, Cell b, int range) { return grid::squared_distance(a, b) <= range * range; }

enum class Kind : std::uint8_t { kUnknown, kFloor, kWall, kHub, kJunction, kShip, kExtractor, kStation, kCog };
enum class Ground : std::uint8_t { kNeutral, kFriendly, kHostile };
enum class Rig : std::uint8_t { kNone, kAligner, kScrambler, kMiner, kScout };
enum class Owner : std::uint8_t { kNeutral, kCogs, kClips, kShared };  // One bit for each team.

constexpr bool scores(Owner owner) { return owner == Owner::kCogs || owner == Owner::kShared; }
constexpr bool is_open(Kind kind) { return kind <= Kind::kFloor; }

using Elements = std::array<int, kElements>;

// The fields of Python's `Rules` that the queries need.
struct Rules {
  int side = 1;
  int sight_squared = 0;
  int ticks = 1;
  int team_size = 1;
  std::vector<Cell> hubs{{}};    // By team.
  std::vector<Cell> spawns{{}};  // By slot.
  std::vector<Cell> ships;
  int hub_range = 0;
  int junction_range = 0;
  int first_wave = 0;
  int wave_period = 1;
  bool captures_first = false;
  bool echoes_action = false;
  int move_energy = 0;
  int day_length = 1;
  std::array<int, 2> solar{1, 1};    // By day and by night.
  std::array<int, kRigs> hp_caps{};  // These are by Rig.
  std::array<int, kRigs> energy_caps{};
  std::array<int, kRigs> cargo_caps{};
  std::array<Elements, kRigs> rig_costs{};

  // The first later step on which a wave shows.
  [[nodiscard]] int next_wave(int step) const {
    return step < first_wave ? first_wave : step + wave_period - ((step - first_wave) % wave_period);
  }
  [[nodiscard]] int solar_at(int step) const { return solar[(step / day_length) % 2]; }
};

struct Cog {
  int slot = 0;
  Cell cell;
  int hp = 0;
  int energy = 0;
  int hearts = 0;
  Rig rig = Rig::kNone;
  Elements cargo{};
  int seen_at = kNever;
  int moved_at = kNever;  // When it was first seen on this cell.

  [[nodiscard]] int load() const { return std::reduce(cargo.begin(), cargo.end()); }
};

struct Junction {
  Cell cell;
  Owner owner = Owner::kNeutral;  // As last seen, or as a wave or the score since then suggests.
  Owner seen_owner = Owner::kNeutral;
  unsigned ships = 0;     // A bit for each ship whose tag it carries.
  bool in_range = false;  // Whether what is known lets it be aligned.
  bool located = true;    // Otherwise it has not been seen, and may be a step from `cell` in each direction.
};

struct Extractor {
  Cell cell;
  int element = 0;
  int amount = 0;
};

}  // namespace cogas::cogs_vs_clips
