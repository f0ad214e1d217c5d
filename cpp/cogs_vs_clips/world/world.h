#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cogs_vs_clips/world/map.h"
#include "cogs_vs_clips/world/random.h"
#include "cogs_vs_clips/world/territory.h"

namespace cogas::cogs_vs_clips::polyworld {

// What stands on a cell, in as much detail as sets its tokens apart. Each name is the first of a run of values.
using Tile = std::uint8_t;
namespace tile {
inline constexpr Tile kFloor = 0;
inline constexpr Tile kOffMap = 1;
inline constexpr Tile kWall = 2;
inline constexpr Tile kCog = 3;                              // By slot.
inline constexpr Tile kHub = kCog + kMaxSeats;               // By owner. From here on, all are stations.
inline constexpr Tile kJunction = kHub + kOwners;            // By owner.
inline constexpr Tile kShip = kJunction + kOwners;           // By lane - 1.
inline constexpr Tile kExtractor = kShip + 4;                // By element.
inline constexpr Tile kRigStation = kExtractor + kElements;  // By owner, then rig.
inline constexpr Tile kCount = kRigStation + (kOwners * int{kRigs});

Tile of(const Station& station);
}  // namespace tile

// The part of a Station that can change.
struct Condition {
  std::uint8_t owner;
  std::uint8_t stock;
  std::uint8_t lane;
};

// One game, exact to the tick. Copies are independent.
class World {
 public:
  // FourScore has one map, and ignores `map_seed`.
  World(std::int32_t seed, std::int32_t map_seed, bool four_score);

  // Plays whole ticks, with a byte for each seat. Throws std::invalid_argument, and plays nothing, if a byte is no
  // Action or there are more ticks than the game has left.
  void play(std::span<const std::uint8_t> actions);
  void check(std::span<const std::uint8_t> actions) const;  // Throws as `play` would.

  [[nodiscard]] std::uint32_t state_hash() const;

  // `restore` throws std::invalid_argument for numbers that `save` cannot have given.
  [[nodiscard]] std::vector<std::int64_t> save() const;
  static World restore(std::span<const std::int64_t> saved);

  [[nodiscard]] const Map& map() const { return *map_; }
  [[nodiscard]] std::int32_t seed() const { return seed_; }
  [[nodiscard]] int tick() const { return tick_; }
  [[nodiscard]] bool over() const { return tick_ == kTicks; }
  [[nodiscard]] int seats() const { return seats_; }
  [[nodiscard]] std::span<const Cog> cogs() const { return std::span(cogs_).first(seats_); }
  [[nodiscard]] const Holdings& holdings(int owner) const { return holdings_[owner]; }
  [[nodiscard]] double score(int owner) const { return static_cast<double>(holdings_[owner].points) / kTicks; }
  [[nodiscard]] Station station(int number) const;
  [[nodiscard]] const std::vector<Condition>& conditions() const { return stations_; }
  [[nodiscard]] int stock_at(Place place) const { return stations_[map_->station_at[place]].stock; }
  [[nodiscard]] const Tile* tiles() const { return tiles_.data(); }  // A plane.
  [[nodiscard]] const Territory& territory() const { return territory_; }

 private:
  explicit World(Layout layout);
  static World unseeded(std::int32_t map_seed, bool four_score);

  void step(const std::uint8_t* actions);
  void act(int slot, Action action);
  Outcome bump(Cog& cog, int owner, int number);
  Outcome use_junction(Cog& cog, int owner, int number);
  Outcome mine(Cog& cog, int number);
  void send_wave();
  void keep_up();
  void neutralise(int node);
  void set_owner(int node, int owner);
  void change(int number, Condition condition);

  template <class Self, class Field>
  static void visit_saved(Self& world, Field field);

  [[nodiscard]] std::uint32_t hash_board() const;
  void rehash_station(int number, Condition before, Condition after);

  std::shared_ptr<const Map> map_;
  std::int32_t seed_ = 0;
  int seats_;
  int tick_ = 0;
  Random random_{0};
  std::array<Cog, kMaxSeats> cogs_{};
  std::array<Holdings, kOwners> holdings_{};
  std::vector<Condition> stations_;

  // These follow from the above.
  Territory::Owned owned_;
  Territory territory_;
  std::vector<Tile> tiles_;
  std::uint32_t board_hash_ = 0;  // Of the cells and stations alone.
};

}  // namespace cogas::cogs_vs_clips::polyworld
