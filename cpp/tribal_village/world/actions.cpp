// What each verb does. Whether a cell is frozen is costly to find out, so it is always asked last.
#include <bit>

#include "tribal_village/world/world.h"

namespace cogas::tribal_village {
namespace {

constexpr float kPlantReward = 0.01F;
constexpr int kShieldTicks = 2;

// Where a lantern goes when it is pushed in each direction: to the first of these that suits.
constexpr auto kPushes = [] {
  std::array<std::array<int16_t, 10>, kOffsets.size()> pushes{};
  std::ranges::transform(kOffsets, pushes.begin(), [](Offset ahead) {
    return index_steps<10>({{ahead * 2, ahead, {-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}});
  });
  return pushes;
}();

struct Recipe {
  std::optional<Item> takes;
  std::optional<Item> gives;
  int amount = 1;
  int limit = kFullLoad;  // The user must hold less than this of what it gives.
  int cooldown = 0;
  float reward = 0;  // Only to a user who held none of what it gives.
};

Recipe recipe_of(Kind kind) {
  switch (kind) {
    case Kind::kMine:
      return {.takes = {}, .gives = kOre, .cooldown = 5, .reward = 0.1F};
    case Kind::kConverter:
      return {.takes = kOre, .gives = kBattery, .reward = 0.8F};
    case Kind::kAssembler:
      return {.takes = kBattery, .gives = {}, .cooldown = 10, .reward = 1.0F};
    case Kind::kLoom:
      return {.takes = kWheat, .gives = kLantern, .limit = 1, .cooldown = kLoomCooldown, .reward = 0.02F};
    case Kind::kForge:
      return {.takes = kWood, .gives = kSpear, .amount = kFullLoad, .limit = 1, .cooldown = 5};
    case Kind::kArmory:
      return {.takes = kWood, .gives = kArmor, .amount = kFullLoad, .limit = 1, .cooldown = 20};
    default:  // The oven, whose bread has no cap.
      return {.takes = kWheat, .gives = kBread, .limit = kMaxTicks, .cooldown = 10};
  }
}

void add(Villager& villager, Item item, int amount) {
  villager.items[item] = static_cast<int16_t>(villager.items[item] + amount);
}

}  // namespace

void World::act(std::span<const Action> actions) {
  for (int slot = 0; slot < static_cast<int>(actions.size()); ++slot) {
    villagers_[slot].failed = !villagers_[slot].dead && !carry_out(slot, actions[slot]);
  }
}

inline bool World::carry_out(int slot, Action chosen) {
  Villager& actor = villagers_[slot];
  const Verb verb = verb_of(chosen);
  const auto direction = static_cast<Direction>(chosen % 8);
  if (verb == Verb::kMove) {  // Nine actions in ten.
    return move(slot, direction);
  }
  switch (verb) {
    case Verb::kWait:
      return true;
    case Verb::kAttack:
      return attack(slot, direction);
    case Verb::kUse:
      return use(slot, actor.cell + direction);
    case Verb::kSwap:
      return direction <= 1 && swap(actor);
    case Verb::kGive:
      return give(actor, actor.cell + direction);
    case Verb::kPlant:
      return plant(slot, actor.cell + direction);
    case Verb::kSow:
      return sow(actor, direction);
    default:
      return false;
  }
}

inline bool World::move(int slot, Direction direction) {
  Villager& mover = villagers_[slot];
  const Cell to = mover.cell + direction;
  if (!board_.free(to) && !(board_.occupant(to).is_lantern() && push_lantern(to, direction))) {
    return false;
  }
  board_.clear(mover.cell);
  board_.put(to, Occupant::villager(slot));
  mover.cell = to;
  mover.facing = direction;
  return true;
}

bool World::push_lantern(Cell from, Direction direction) {
  if (things_.count_on(from, Kind::kLantern) > 1) {
    return false;  // The other one is too near to wherever this one could go.
  }
  const auto& choices = kPushes[direction];
  unsigned suitable = 0;  // Testing them all is faster than mispredicting where to stop.
  for (size_t i = 0; i < choices.size(); ++i) {
    suitable |= static_cast<unsigned>(things_.lanterns_near(from.stepped(choices[i])) == 1) << i;
  }
  for (; suitable != 0; suitable &= suitable - 1) {
    if (const Cell to = from.stepped(choices[std::countr_zero(suitable)]); board_.free(to)) {
      const Occupant lantern = board_.occupant(from);
      things_.move(things_.newest_on(from), to);
      board_.put(to, lantern);
      tints_.move_lantern(from, to, lantern.team());
      return true;
    }
  }
  return false;
}

bool World::attack(int slot, Direction direction) {
  Villager& attacker = villagers_[slot];
  if (attacker.items[kArmor] > 0) {
    attacker.shield_until = static_cast<int16_t>(tick_ + kShieldTicks);
  }
  if (attacker.items[kSpear] == 0) {
    return strike(slot, attacker.cell + direction);
  }
  bool hit = false;
  for (const Offset offset : spear_sweep(direction)) {
    hit |= strike(slot, attacker.cell + offset);
  }
  add(attacker, kSpear, hit ? -1 : 0);
  return hit;
}

bool World::strike(int slot, Cell cell) {
  const Occupant target = board_.occupant(cell);
  if (target.is_tumor() || target.is_spawner()) {
    board_.clear(cell);
    remove_thing(things_.newest_on(cell));
    return true;
  }
  if (target.is_villager() && team_of(target.slot()) != team_of(slot)) {
    wound(target.slot(), &villagers_[slot]);
    return true;
  }
  return false;
}

bool World::use(int slot, Cell cell) {
  Villager& user = villagers_[slot];
  const auto gather = [&](Item item, int amount, Terrain left) {
    if (user.items[item] >= kFullLoad || frozen(cell)) {
      return false;
    }
    add(user, item, std::min(amount, kFullLoad - user.items[item]));
    if (left != board_.terrain(cell)) {
      board_.set_terrain(cell, left);
    }
    return true;
  };
  switch (board_.terrain(cell)) {  // The terrain decides first, whatever stands on it.
    case Terrain::kWater:
      return gather(kWater, 1, Terrain::kWater);
    case Terrain::kWheat:
      return gather(kWheat, kHarvest, Terrain::kEmpty);
    case Terrain::kTree:
      return gather(kWood, kHarvest, Terrain::kEmpty);
    case Terrain::kEmpty:
      break;
    default:
      return false;
  }
  const Occupant occupant = board_.occupant(cell);
  if (occupant.is_building()) {
    return use_building(slot, buildings_[occupant.building_index()]);
  }
  return occupant.is_nothing() && use_ground(user, cell);
}

// Shares bread with everyone around, or else waters the cell.
bool World::use_ground(Villager& user, Cell cell) {
  if ((user.items[kBread] == 0 && user.items[kWater] == 0) || frozen(cell)) {
    return false;
  }
  if (user.items[kBread] == 0) {
    add(user, kWater, -1);
    board_.set_terrain(cell, Terrain::kFertile);
    tints_.reset(cell);
    return true;
  }
  add(user, kBread, -1);
  for (int dx = -1; dx <= 1; ++dx) {
    for (int dy = -1; dy <= 1; ++dy) {
      if (const Occupant guest = board_.occupant(user.cell + Offset{dx, dy}); guest.is_villager()) {
        villagers_[guest.slot()].hp = kFullHealth;
      }
    }
  }
  return true;
}

bool World::use_building(int slot, Building& building) {
  Villager& user = villagers_[slot];
  const Recipe recipe = recipe_of(building.kind);
  const int held = recipe.gives ? user.items[*recipe.gives] : 0;
  if (building.ready_at > tick_ || (recipe.takes && user.items[*recipe.takes] == 0) || held >= recipe.limit ||
      frozen(building.cell)) {
    return false;
  }
  if (recipe.takes) {
    add(user, *recipe.takes, -1);
  }
  if (recipe.gives) {
    add(user, *recipe.gives, recipe.amount);
  } else {
    ++building.hearts;
  }
  building.ready_at = tick_ + recipe.cooldown;
  ++building.uses;
  if (building.kind == Kind::kLoom) {
    ++user.weaves;
  }
  if (held == 0) {
    rewards_[slot] += recipe.reward;
  }
  return true;
}

// The living villager that the board shows on a cell, or null. It may really stand anywhere.
Villager* World::available_villager(Cell cell) {
  const Occupant occupant = board_.occupant(cell);
  if (!occupant.is_villager()) {
    return nullptr;
  }
  Villager& villager = villagers_[occupant.slot()];
  return villager.dead || frozen(villager.cell) ? nullptr : &villager;
}

// The game does not update the board: each is left on a cell that shows the other.
bool World::swap(Villager& actor) {
  Villager* other = available_villager(actor.cell + actor.facing);
  if (other != nullptr) {
    std::swap(actor.cell, other->cell);
  }
  return other != nullptr;
}

bool World::give(Villager& giver, Cell cell) {
  Villager* receiver = giver.items[kArmor] > 0 || giver.items[kBread] > 0 ? available_villager(cell) : nullptr;
  if (receiver == nullptr) {
    return false;
  }
  const bool armor = giver.items[kArmor] > 0 && receiver->items[kArmor] == 0;
  const Item item = armor ? kArmor : kBread;
  const int amount = std::clamp<int>(kFullLoad - receiver->items[item], 0, giver.items[item]);
  add(giver, item, -amount);
  add(*receiver, item, amount);
  return amount > 0;
}

bool World::plant(int slot, Cell cell) {
  Villager& planter = villagers_[slot];
  if (planter.items[kLantern] == 0 || !board_.free(cell) || frozen(cell)) {
    return false;
  }
  const int team = team_of(slot);
  things_.add({.cell = cell, .kind = Kind::kLantern, .planter = static_cast<uint8_t>(slot)});
  board_.put(cell, Occupant::lantern(team));
  tints_.add_lantern(cell, team);
  ++lanterns_[team];
  planter.items[kLantern] = 0;  // Even from more than one.
  rewards_[slot] += kPlantReward;
  return true;
}

// Arguments 0 to 3 sow wheat, and 4 to 7 a tree.
bool World::sow(Villager& sower, int argument) {
  const Item seed = argument < 4 ? kWheat : kWood;
  const Cell cell = sower.cell + kDirections[argument % 4];
  if (sower.items[seed] == 0 || board_.terrain(cell) != Terrain::kFertile || !board_.vacant(cell) || frozen(cell)) {
    return false;
  }
  add(sower, seed, -1);
  board_.set_terrain(cell, seed == kWheat ? Terrain::kWheat : Terrain::kTree);
  tints_.reset(cell);
  return true;
}

}  // namespace cogas::tribal_village
