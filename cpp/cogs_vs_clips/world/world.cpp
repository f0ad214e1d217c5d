// Setting a world up, and the phases of its tick.
#include "cogs_vs_clips/world/world.h"

#include <algorithm>
#include <climits>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

namespace cogas::cogs_vs_clips::polyworld {
namespace {

Territory::Owned first_owners(const Map& map) {
  Territory::Owned owned;
  for (int node = 0; node < std::ssize(map.nodes); ++node) {
    owned[map.stations[map.nodes[node].station].owner].insert(node);
  }
  return owned;
}

}  // namespace

Tile tile::of(const Station& station) {
  switch (station.kind) {
    case Kind::kHub:
      return kHub + station.owner;
    case Kind::kJunction:
      return kJunction + station.owner;
    case Kind::kShip:
      return kShip + station.lane - 1;
    case Kind::kExtractor:
      return station.stock > 0 ? kExtractor + station.element : kFloor;
    default:
      return kRigStation + (station.owner * kRigs) + station.rig;
  }
}

World::World(std::int32_t seed, std::int32_t map_seed, bool four_score) : World(unseeded(map_seed, four_score)) {
  seed_ = seed;
  random_ = Random(seed);
}

World World::unseeded(std::int32_t map_seed, bool four_score) {
  if (four_score) {
    static const World only(four_score_layout());
    return only;
  }
  return World(cooperative_layout(map_seed));
}

World::World(Layout layout)
    : map_(std::make_shared<const Map>(std::move(layout))),
      seats_(map_->seats()),
      owned_(first_owners(*map_)),
      territory_(*map_, owned_),
      tiles_(plane_size(map_->side()), tile::kOffMap) {
  for (int row = 0; row < map_->side(); ++row) {
    std::ranges::transform(map_->walls.row(row), &tiles_[place_of({row, 0})],
                           [](std::uint8_t wall) { return wall != 0 ? tile::kWall : tile::kFloor; });
  }
  for (const Station& station : map_->stations) {
    stations_.push_back({station.owner, station.stock, station.lane});
    tiles_[place_of(station.cell)] = tile::of(station);
    holdings_[kNeutral].junctions += static_cast<int>(station.kind == Kind::kJunction);
  }
  for (int slot = 0; slot < seats_; ++slot) {
    cogs_[slot].place = place_of(map_->spawns[slot]);
    tiles_[cogs_[slot].place] = tile::kCog + slot;
    holdings_[owner_of(slot)] = {.bank = kFirstBank, .hearts = kFirstHearts};
  }
  board_hash_ = hash_board();
}

Station World::station(int number) const {
  Station now = map_->stations[number];
  now.owner = stations_[number].owner;
  now.stock = stations_[number].stock;
  now.lane = stations_[number].lane;
  return now;
}

void World::check(std::span<const std::uint8_t> actions) const {
  if (std::ssize(actions) > (kTicks - tick_) * seats_) {
    throw std::invalid_argument("the game has " + std::to_string(kTicks - tick_) + " ticks left, not " +
                                std::to_string(actions.size() / seats_));
  }
  std::uint8_t highest = 0;
  for (const std::uint8_t action : actions) {
    highest = std::max(highest, action);
  }
  if (highest >= kActions) {
    throw std::invalid_argument("an action is 0 to 4, not " + std::to_string(highest));
  }
}

void World::play(std::span<const std::uint8_t> actions) {
  check(actions);
  for (; std::ssize(actions) >= seats_; actions = actions.subspan(seats_)) {
    step(actions.data());
  }
}

void World::step(const std::uint8_t* actions) {
  std::array<std::uint8_t, kMaxSeats> order{};
  std::iota(order.begin(), order.end(), 0);
  Random random = random_;  // A local can stay in a register.
  for (int last = seats_ - 1; last > 0; --last) {
    std::swap(order[last], order[random.between(0, last)]);
  }
  random_ = random;
  for (const int slot : std::span(order).first(seats_)) {
    act(slot, static_cast<Action>(actions[slot]));
  }
  if (tick_ % kDay == kDay / 2) {
    send_wave();
  }
  keep_up();
  for (Holdings& owner : std::span(holdings_).subspan(1)) {
    owner.points += owner.junctions;
  }
  ++tick_;
}

// Which of these cases comes is hard to predict, so only a bump takes a branch.
void World::act(int slot, Action action) {
  constexpr std::array<Outcome, 4> kOutcomes{Outcome::kNothing, Outcome::kNoEnergy, Outcome::kBlocked, Outcome::kMoved};
  Cog& cog = cogs_[slot];
  Tile* tiles = tiles_.data();
  const Place from = cog.place;
  const Tile ahead = tiles[from + kMoves[action]];
  const int tries = static_cast<int>(action != kRest);
  const int can = tries * static_cast<int>(cog.energy >= kMoveEnergy);
  const int moves = can * static_cast<int>(ahead == tile::kFloor);
  const Place to = from + (moves * kMoves[action]);
  cog.last_action = action;
  cog.facing = static_cast<Action>(action + ((1 - tries) * cog.facing));
  cog.outcome = kOutcomes[tries + can + moves];
  cog.energy -= moves * kMoveEnergy;
  cog.place = to;
  tiles[from] = tile::kFloor;
  tiles[to] = tile::kCog + slot;
  if (can * ahead >= tile::kHub) {
    cog.energy -= kMoveEnergy;
    cog.outcome = bump(cog, owner_of(slot), map_->station_at[from + kMoves[action]]);
  }
}

void World::send_wave() {
  map_->ships.for_each([&](int ship) {
    const Node& home = map_->nodes[ship];
    const std::uint8_t lane = stations_[home.station].lane;
    const auto strike = [&](int owner, auto effect) {
      Nodes in_lane;
      owned_[kClips].for_each([&](int node) {
        if (stations_[map_->nodes[node].station].lane == lane) {
          in_lane.insert(node);
        }
      });
      const Nodes front = map_->chained(in_lane & map_->ships, in_lane, &Node::short_links);
      std::pair nearest{INT_MAX, -1};
      (map_->linked(front, &Node::short_links) & owned_[owner] & map_->junctions).for_each([&](int node) {
        nearest = std::min(nearest, {grid::squared_distance(map_->nodes[node].cell, home.cell), node});
      });
      if (nearest.second >= 0) {
        effect(nearest.second, map_->nodes[nearest.second].station);
      }
    };
    strike(kNeutral, [&](int node, int number) {
      change(number, {kNeutral, 0, lane});
      set_owner(node, kClips);
    });
    strike(owner_of(0), [&](int node, int number) {
      neutralise(node);
      change(number, {kNeutral, 0, 0});
    });
  });
}

void World::keep_up() {
  const int solar = solar_energy(tick_);
  const std::uint8_t* owners = territory_.owners();
  for (int slot = 0, seats = seats_; slot < seats; ++slot) {
    Cog& cog = cogs_[slot];
    const int ground = owners[cog.place];
    const int friendly = static_cast<int>(ground == owner_of(slot));
    const int hostile = static_cast<int>(ground != kNeutral) - friendly;
    cog.hp = std::min(kGear[cog.rig].hp, std::max(0, cog.hp - 1 - hostile) + (friendly * kHealing));
    cog.energy = std::min(kGear[cog.rig].energy, cog.energy + solar + (friendly * kHealing));
    if (cog.hp == 0) {
      cog.rig = kNoRig;
      cog.hearts = 0;
      cog.energy = std::min(cog.energy, kGear[kNoRig].energy);
    }
  }
}

// With the junction go all that have no other chain to their owner's hub or ships.
void World::neutralise(int node) {
  const int loser = stations_[map_->nodes[node].station].owner;
  set_owner(node, kNeutral);
  const Nodes held = owned_[loser] & map_->junctions;
  (held - map_->chained(owned_[loser] - held, held, &Node::long_links)).for_each([&](int cut) {
    set_owner(cut, kNeutral);
  });
}

void World::set_owner(int node, int owner) {
  const Node& junction = map_->nodes[node];
  const Condition before = stations_[junction.station];
  owned_[before.owner].erase(node);
  owned_[owner].insert(node);
  --holdings_[before.owner].junctions;
  ++holdings_[owner].junctions;
  change(junction.station, {static_cast<std::uint8_t>(owner), 0, before.lane});
  territory_.repaint(*map_, owned_, junction);
}

void World::change(int number, Condition condition) {
  rehash_station(number, stations_[number], condition);
  stations_[number] = condition;
  tiles_[place_of(map_->stations[number].cell)] = tile::of(station(number));
}

}  // namespace cogas::cogs_vs_clips::polyworld
