// The game's hash of a whole state. The part for cells and stations is kept up to date as they change.
#include "cogs_vs_clips/world/checksum.h"
#include "cogs_vs_clips/world/world.h"

namespace cogas::cogs_vs_clips::polyworld {
namespace {

constexpr std::uint32_t kFirstHash = 538100364;
constexpr int kCellValues = 3;
constexpr int kStationValues = 7;
constexpr int kMaxStations = 1024;
constexpr int kBiomeSide = 22;

// The game's own codes.
constexpr std::array<int, kActions> kDirectionCodes{0, 1, 3, 4, 2};
constexpr std::array<int, kRigs> kRigCodes{0, 2, 3, 1, 4};
int kind_code(Kind kind) { return static_cast<int>(kind) - static_cast<int>(Kind::kHub); }
int outcome_code(const Cog& cog) { return cog.hp == 0 ? 10 : static_cast<int>(cog.outcome); }
int cell_code(const Map& map, Cell cell) { return (cell.row * map.side()) + cell.col; }

int values_of_stations(const Map& map) { return 1 + (kStationValues * static_cast<int>(map.stations.size())); }
int values_of_cells(const Map& map, int first) { return kCellValues * ((map.side() * map.side()) - first); }

// The weight of a station's last value, by the number of stations after it.
constexpr auto kStationWeights = [] {
  std::array<std::uint32_t, kMaxStations> weights{1};
  for (int after = 1; after < kMaxStations; ++after) {
    weights[after] = weights[after - 1] * Checksum::weight(kStationValues);
  }
  return weights;
}();

}  // namespace

std::uint32_t World::hash_board() const {
  const Map& map = *map_;
  Checksum hash;
  hash.add(map.side() * map.side());
  for (int row = 0; row < map.side(); ++row) {
    for (int col = 0; col < map.side(); ++col) {
      const Place place = place_of({row, col});
      const int biome = map.four_score ? 0 : ((row / kBiomeSide) + (col / kBiomeSide)) % 4;
      hash.add(tiles_[place] == tile::kWall, biome, tiles_[place] >= tile::kHub ? map.station_at[place] : -1);
    }
  }
  hash.add(stations_.size());
  for (int number = 0; number < std::ssize(stations_); ++number) {
    const Station each = station(number);
    hash.add(kind_code(each.kind), cell_code(map, each.cell), each.owner, each.element, kRigCodes[each.rig], each.stock,
             each.lane);
  }
  return hash.sum;
}

void World::rehash_station(int number, Condition before, Condition after) {
  Checksum gain;
  gain.add(after.owner - before.owner, 0, 0, after.stock - before.stock, after.lane - before.lane);
  board_hash_ += gain.sum * kStationWeights[stations_.size() - 1 - number];
  if (before.stock > 0 && after.stock == 0) {  // Its cell, which held its number, now holds -1.
    const int later_cells = values_of_cells(*map_, cell_code(*map_, map_->stations[number].cell) + 1);
    board_hash_ -= (number + 1) * Checksum::weight(later_cells + values_of_stations(*map_));
  }
}

std::uint32_t World::state_hash() const {
  Checksum hash{kFirstHash};
  hash.add(seed_);
  if (!map_->four_score) {
    hash.add(map_->map_seed);
  }
  hash.add(tick_, random_.state, random_.state >> 32U);
  hash.sum = (hash.sum * Checksum::weight(1 + values_of_cells(*map_, 0) + values_of_stations(*map_))) + board_hash_;
  hash.add(seats_);
  for (int slot = 0; slot < seats_; ++slot) {
    const Cog& cog = cogs_[slot];
    Checksum own;  // Apart, so that the processor can work on several cogs at once.
    own.add(owner_of(slot), cell_code(*map_, cell_of(cog.place)), kDirectionCodes[cog.facing], kRigCodes[cog.rig],
            cog.hp, cog.energy, kElements, cog.cargo[0], cog.cargo[1], cog.cargo[2], cog.cargo[3], cog.hearts,
            outcome_code(cog));
    constexpr std::uint32_t kCogWeight = Checksum::weight(13);
    hash.sum = (hash.sum * kCogWeight) + own.sum;
  }
  hash.add(kOwners);
  for (const Holdings& each : holdings_) {
    hash.add(kElements, each.bank[0], each.bank[1], each.bank[2], each.bank[3]);
  }
  hash.add(kOwners);
  for (const Holdings& each : holdings_) {
    hash.add(each.hearts);
  }
  hash.add(kOwners);
  for (const Holdings& each : holdings_) {
    hash.add(each.points, 0);  // The two halves of a 64-bit number.
  }
  return hash.sum;
}

}  // namespace cogas::cogs_vs_clips::polyworld
