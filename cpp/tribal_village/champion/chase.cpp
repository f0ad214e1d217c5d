#include "tribal_village/champion/chase.h"

#include <limits>
#include <optional>
#include <stdexcept>

namespace cogas::tribal_village {
namespace {

constexpr int kMaxLookAhead = 100;
constexpr int kSpearReach = 4;  // The corners of a diagonal sweep.
constexpr int kFar = kWidth;

bool grows(Occupant occupant) { return occupant.is_spawner() || occupant == Occupant::active_tumor(); }

int kills(const World& world, const Villager& hunter, Direction direction) {
  const auto grows_at = [&](Offset offset) { return grows(world.board().occupant(hunter.cell + offset)); };
  if (hunter.items[kSpear] == 0) {
    return grows_at(kOffsets[direction]) ? 1 : 0;
  }
  return static_cast<int>(std::ranges::count_if(spear_sweep(direction), grows_at));
}

// From `from` to the nearest spawner or active tumor, if there is one.
std::optional<Offset> to_quarry(const World& world, Cell from) {
  const Things& things = world.things();
  std::optional<Offset> best;
  for (const auto* roster : {&things.active_tumors(), &things.spawners()}) {
    for (const int index : *roster) {
      const Offset offset = things[index].cell - from;
      if (!best || chebyshev(offset) < chebyshev(*best)) {
        best = offset;
      }
    }
  }
  return best;
}

// What a hunter does without looking ahead: strike if that kills, or else close in.
Action pounce(const World& world, const Villager& hunter) {
  const auto quarry = to_quarry(world, hunter.cell);
  if (!quarry) {
    return action(Verb::kWait, 0);
  }
  if (chebyshev(*quarry) <= kSpearReach) {
    const Direction best = std::ranges::max(kDirections, {}, [&](Direction way) { return kills(world, hunter, way); });
    if (kills(world, hunter, best) > 0) {
      return action(Verb::kAttack, best);
    }
  }
  const auto badness = [&](Direction way) {
    const Offset left = *quarry + -kOffsets[way];
    const Cell next = hunter.cell + way;
    return !world.board().free(next)
               ? 8 * kFar
               : 3 * chebyshev(left) + manhattan(left) + 6 * int{world.things().beside_tumor(next)};
  };
  return action(Verb::kMove, std::ranges::min(kDirections, {}, badness));
}

int toughness(const Villager& villager) { return villager.hp + villager.items[kArmor]; }

// Plays `first` and then pounces. `world` is scratch memory.
double play_out(const Scenario& scenario, int slot, Action first, const Tactics& tactics, World& world) {
  world = scenario.world();
  const Villager before = scenario.villager(slot);
  const Villager& hunter = world.villagers()[slot];
  double worth = 0;
  double share = 1;
  for (int tick = 0; tick < tactics.ticks && !world.over(); ++tick, share *= tactics.haste) {
    Orders orders = tick == 0 ? scenario.orders() : scenario.taped_orders(world.tick());
    orders[slot] = tick == 0 ? first : pounce(world, hunter);
    if (orders[slot] / 8 == static_cast<int>(Verb::kAttack)) {
      worth += share * tactics.kill * kills(world, hunter, kDirections[orders[slot] % 8]);
    }
    world.step(std::span(orders).first(world.agents()));
    if (hunter.deaths != before.deaths) {
      return worth - share * tactics.death;
    }
  }
  const int left = chebyshev(to_quarry(world, hunter.cell).value_or(Offset{}));
  return worth - std::min(left, 2 * Board::kTumorRange + kSpearReach) -
         tactics.wound * (toughness(before) - toughness(hunter)) / toughness(before) -
         tactics.spear * (before.items[kSpear] - hunter.items[kSpear]);
}

}  // namespace

Action chase(const Scenario& scenario, int slot, const Tactics& tactics) {
  if (tactics.ticks < 1 || tactics.ticks > kMaxLookAhead) {
    throw std::invalid_argument("a hunter can look 1 to 100 ticks ahead");
  }
  const World& world = scenario.world();
  const Villager& hunter = scenario.villager(slot);
  if (hunter.dead) {
    return action(Verb::kWait, 0);
  }
  World scratch = world;
  const Action habit = pounce(world, hunter);
  Action best = habit;
  double best_worth = play_out(scenario, slot, habit, tactics, scratch);
  for (const Direction way : kDirections) {
    const bool open = world.board().free(hunter.cell + way);
    const bool tumor = world.board().occupant(hunter.cell + way).is_tumor();
    const Action option = action(open ? Verb::kMove : Verb::kAttack, way);
    if (option != habit && (open || tumor)) {
      if (const double worth = play_out(scenario, slot, option, tactics, scratch); worth > best_worth) {
        best = option;
        best_worth = worth;
      }
    }
  }
  return best;
}

}  // namespace cogas::tribal_village
