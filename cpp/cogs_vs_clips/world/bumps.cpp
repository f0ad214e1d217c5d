// What a move into a station does.
#include <algorithm>
#include <functional>

#include "cogs_vs_clips/world/world.h"

namespace cogas::cogs_vs_clips::polyworld {
namespace {

bool pay(Goods& bank, const Goods& cost) {
  if (!std::ranges::equal(bank, cost, std::greater_equal{})) {
    return false;
  }
  std::ranges::transform(bank, cost, bank.begin(), std::minus{});
  return true;
}

Outcome deposit(Cog& cog, Goods& bank) {
  const int before = total(bank);
  int room = kBankLimit - before;
  for (int element = 0; element < kElements; ++element) {
    const int amount = std::min(room, cog.cargo[element]);
    cog.cargo[element] -= amount;
    bank[element] += amount;
    room -= amount;
  }
  return total(bank) > before ? Outcome::kDeposited : Outcome::kNothing;
}

Outcome use_hub(Cog& cog, Holdings& team) {
  if (deposit(cog, team.bank) == Outcome::kDeposited) {
    return Outcome::kDeposited;
  }
  if (cog.hearts >= kMaxHearts || (team.hearts == 0 && !pay(team.bank, kHeartCost))) {
    return Outcome::kNothing;
  }
  team.hearts = std::max(0, team.hearts - 1);
  ++cog.hearts;
  return Outcome::kTookHeart;
}

Outcome fit(Cog& cog, Rig rig, Goods& bank) {
  if (cog.rig == rig || !pay(bank, kGear[rig].cost)) {
    return Outcome::kNothing;
  }
  cog.rig = rig;
  cog.hp = std::min(cog.hp, kGear[rig].hp);
  cog.energy = std::min(cog.energy, kGear[rig].energy);
  return Outcome::kFitted;
}

}  // namespace

Outcome World::bump(Cog& cog, int owner, int number) {
  const Station& target = map_->stations[number];
  switch (target.kind) {
    case Kind::kExtractor:
      return mine(cog, number);
    case Kind::kJunction:
      return use_junction(cog, owner, number);
    case Kind::kHub:
      return target.owner == owner ? use_hub(cog, holdings_[owner]) : Outcome::kNothing;
    case Kind::kRigStation:
      return target.owner == owner ? fit(cog, target.rig, holdings_[owner].bank) : Outcome::kNothing;
    default:
      return Outcome::kNothing;
  }
}

Outcome World::use_junction(Cog& cog, int owner, int number) {
  const int holder = stations_[number].owner;
  if (holder == owner) {
    return deposit(cog, holdings_[owner].bank);
  }
  if (cog.hearts == 0 || cog.rig != (holder == kNeutral ? kAligner : kScrambler)) {
    return Outcome::kNothing;
  }
  const int node = map_->node_of[number];
  if (holder != kNeutral) {
    --cog.hearts;
    neutralise(node);
    return Outcome::kScrambled;
  }
  const Node& junction = map_->nodes[node];
  if ((((junction.long_links - map_->junctions) | junction.short_links) & owned_[owner]).empty()) {
    return Outcome::kNothing;
  }
  --cog.hearts;
  set_owner(node, owner);
  return Outcome::kAligned;
}

Outcome World::mine(Cog& cog, int number) {
  const int stock = stations_[number].stock;
  const int amount = std::min({kGear[cog.rig].dig, stock, kGear[cog.rig].cargo - total(cog.cargo)});
  if (amount <= 0) {
    return Outcome::kNothing;
  }
  cog.cargo[map_->stations[number].element] += amount;
  change(number, {kNeutral, static_cast<std::uint8_t>(stock - amount), 0});
  return Outcome::kMined;
}

}  // namespace cogas::cogs_vs_clips::polyworld
