// A world as a list of numbers. Whatever the list, `restore` gives a world that is safe to play, or throws.
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "cogs_vs_clips/world/world.h"

namespace cogas::cogs_vs_clips::polyworld {
namespace {

constexpr std::int64_t kSavedFormat = 1;

void require(bool condition) {
  if (!condition) {
    throw std::invalid_argument("this is not a saved Mirror of Cogs vs Clips, or it is damaged");
  }
}

}  // namespace

// Calls field(value, highest) for each number of the cogs and the holdings.
template <class Self, class Field>
void World::visit_saved(Self& world, Field field) {
  field(world.tick_, kTicks);
  for (auto& cog : std::span(world.cogs_).first(world.seats_)) {
    field(cog.place, plane_size(world.map_->side()) - 1);
    field(cog.hp, kGear[kScout].hp);
    field(cog.energy, kGear[kScout].energy);
    field(cog.hearts, kMaxHearts);
    for (auto& amount : cog.cargo) {
      field(amount, kGear[kMiner].cargo);
    }
    field(cog.rig, kScout);
    field(cog.facing, kEast);
    field(cog.last_action, kEast);
    field(cog.outcome, static_cast<int>(Outcome::kNoEnergy));
  }
  for (auto& owner : world.holdings_) {
    for (auto& amount : owner.bank) {
      field(amount, kBankLimit);
    }
    field(owner.hearts, kFirstHearts);
    field(owner.points, kTicks * Nodes::kCapacity);
  }
}

std::vector<std::int64_t> World::save() const {
  std::vector<std::int64_t> saved{kSavedFormat, seed_, map_->map_seed, static_cast<int>(map_->four_score),
                                  static_cast<std::int64_t>(random_.state)};
  for (const Condition& each : stations_) {
    saved.insert(saved.end(), {each.owner, each.stock, each.lane});
  }
  visit_saved(*this, [&](auto value, int) { saved.push_back(static_cast<std::int64_t>(value)); });
  saved.push_back(state_hash());
  return saved;
}

World World::restore(std::span<const std::int64_t> saved) {
  const auto take = [&](std::int64_t low, std::int64_t high) {
    require(!saved.empty() && saved.front() >= low && saved.front() <= high);
    return std::exchange(saved, saved.subspan(1)).front();
  };
  take(kSavedFormat, kSavedFormat);
  const auto seed = static_cast<std::int32_t>(take(INT32_MIN, INT32_MAX));
  const auto map_seed = static_cast<std::int32_t>(take(INT32_MIN, INT32_MAX));
  World world(seed, map_seed, take(0, 1) == 1);
  world.random_.state = take(INT64_MIN, INT64_MAX);
  for (const Cog& cog : world.cogs()) {
    world.tiles_[cog.place] = tile::kFloor;
  }
  for (int number = 0; number < std::ssize(world.stations_); ++number) {
    const Station& first = world.map_->stations[number];
    const bool junction = first.kind == Kind::kJunction;
    const auto owner = static_cast<std::uint8_t>(take(first.owner, junction ? kMaxTeams : first.owner));
    const auto stock = static_cast<std::uint8_t>(take(0, first.stock));
    const auto lane = static_cast<std::uint8_t>(take(first.lane, junction ? 4 : first.lane));
    if (owner != first.owner) {
      world.set_owner(world.map_->node_of[number], owner);
    }
    world.change(number, {owner, stock, lane});
  }
  visit_saved(world,
              [&](auto& value, int highest) { value = static_cast<std::decay_t<decltype(value)>>(take(0, highest)); });
  for (int slot = 0; slot < world.seats_; ++slot) {
    require(std::exchange(world.tiles_[world.cogs_[slot].place], tile::kCog + slot) == tile::kFloor);
  }
  for (const Holdings& owner : world.holdings_) {
    require(total(owner.bank) <= kBankLimit);
  }
  take(world.state_hash(), world.state_hash());
  require(saved.empty());
  return world;
}

}  // namespace cogas::cogs_vs_clips::polyworld
