// What the game is played with. The codes are the game's own.
#pragma once
#include <array>
#include <cstdint>

#include "tribal_village/world/cell.h"

namespace cogas::tribal_village {

inline constexpr int kMinTeams = 2;
inline constexpr int kMaxTeams = 8;
inline constexpr int kNoTeam = 255;
inline constexpr int kTeamSize = 6;
inline constexpr int kMaxVillagers = kMaxTeams * kTeamSize;
inline constexpr int kMaxSeed = 2'147'483'647;
inline constexpr int kMaxTicks = 30'000;  // Three times what the game allows. Ticks are kept in 16 bits.
inline constexpr int kFullHealth = 5;
inline constexpr int kFullLoad = 5;  // Of one item.
inline constexpr int kHarvest = 2;   // The wheat or wood that one cell gives.
inline constexpr int kLoomCooldown = 15;

constexpr int team_of(int slot) { return slot / kTeamSize; }

enum class Terrain : uint8_t { kEmpty, kWater, kBridge, kWheat, kTree, kFertile };
inline constexpr int kTerrains = 6;

enum class Kind : uint8_t {
  kVillager,
  kWall,
  kMine,
  kConverter,
  kAssembler,
  kSpawner,
  kTumor,
  kArmory,
  kForge,
  kOven,
  kLoom,
  kLantern,
  kNothing = 255,
};

enum Item : uint8_t { kOre, kBattery, kWater, kWheat, kWood, kSpear, kLantern, kArmor, kBread };
inline constexpr int kItems = 9;

enum class Verb : uint8_t { kWait, kMove, kAttack, kUse, kSwap, kGive, kPlant, kSow };

using Action = uint8_t;  // 8 * verb + argument. A byte of 64 or more fails.
constexpr Action action(Verb verb, int argument) { return static_cast<Action>(8 * static_cast<int>(verb) + argument); }
constexpr Verb verb_of(Action action) { return static_cast<Verb>(action / 8); }

struct Villager {
  Cell cell;  // Its own record, which the board may contradict after a swap. The dead keep their last cell.
  Direction facing = kNorth;
  uint8_t hp = kFullHealth;
  std::array<int16_t, kItems> items{};
  int16_t shield_until = 0;  // The first tick on which its shield is down.
  int16_t deaths = 0;
  int16_t weaves = 0;
  bool dead = false;
  bool just_died = false;  // It cannot die again before the next upkeep.
  bool failed = false;     // Its last action failed, or was an attack that hit nothing.
};

struct Building {
  Kind kind = Kind::kNothing;
  Cell cell;
  int ready_at = 0;  // The first tick on which it can be used again.
  int hearts = 0;    // An assembler's.
  int uses = 0;
};

inline constexpr int kHouseRadius = 2;

// Each team has these buildings, and they come first in a world's list, team by team.
inline constexpr std::array kHouseBuildings{Kind::kAssembler, Kind::kArmory, Kind::kForge, Kind::kOven, Kind::kLoom};

// What the board holds on a cell, in one byte.
class Occupant {
 public:
  constexpr Occupant() = default;
  static constexpr Occupant nothing() { return {}; }
  static constexpr Occupant wall() { return Occupant(kWall); }
  static constexpr Occupant lantern(int team) { return Occupant(kLanterns + team); }
  static constexpr Occupant building(int index) { return Occupant(kBuildings + index); }
  static constexpr Occupant villager(int slot) { return Occupant(kVillagers + slot); }
  static constexpr Occupant spawner() { return Occupant(kSpawner); }
  static constexpr Occupant inert_tumor() { return Occupant(kInertTumor); }
  static constexpr Occupant active_tumor() { return Occupant(kActiveTumor); }

  [[nodiscard]] constexpr bool is_nothing() const { return code_ == 0; }
  [[nodiscard]] constexpr bool is_lantern() const { return code_ >= kLanterns && code_ < kBuildings; }
  [[nodiscard]] constexpr bool is_building() const { return code_ >= kBuildings && code_ < kVillagers; }
  [[nodiscard]] constexpr bool is_villager() const { return code_ >= kVillagers && code_ < kSpawner; }
  [[nodiscard]] constexpr bool is_spawner() const { return code_ == kSpawner; }
  [[nodiscard]] constexpr bool is_tumor() const { return code_ >= kInertTumor; }

  [[nodiscard]] constexpr uint8_t code() const { return code_; }
  [[nodiscard]] constexpr int building_index() const { return code_ - kBuildings; }
  [[nodiscard]] constexpr int slot() const { return code_ - kVillagers; }
  [[nodiscard]] constexpr int team() const {
    return is_lantern() ? code_ - kLanterns : is_villager() ? team_of(slot()) : kNoTeam;
  }

  constexpr bool operator==(const Occupant&) const = default;

  // Set in the byte of whatever a blow can hit: a villager, spawner or tumor.
  static constexpr uint8_t kTargetBit = 0x80;

 private:
  enum Code : uint8_t {
    kWall = 1,
    kLanterns = 2,
    kBuildings = kLanterns + kMaxTeams,
    kVillagers = kTargetBit,
    kSpawner = kVillagers + kMaxVillagers,
    kInertTumor,
    kActiveTumor,
  };

  constexpr explicit Occupant(int code) : code_(static_cast<uint8_t>(code)) {}

  uint8_t code_ = 0;
};

}  // namespace cogas::tribal_village
