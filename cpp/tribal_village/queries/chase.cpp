#include "tribal_village/queries/chase.h"

#include <limits>
#include <optional>
#include <stdexcept>
#include <utility>

namespace cogas::tribal_village {
namespace {

constexpr int kMaxLookAhead = 100;
constexpr int kSpearReach = 4;  // The corners of a diagonal sweep.

bool grows(Occupant occupant) { return occupant.is_spawner() || occupant == Occupant::active_tumor(); }

int kills(const World& world, const Villager& hunter, Direction direction) {
  const auto grows_at = [&](Offset offset) { return grows(world.board().occupant(hunter.cell + offset)); };
  if (hunter.items[kSpear] == 0) {
    return grows_at(kOffsets[direction]) ? 1 : 0;
  }
  return static_cast<int>(std::ranges::count_if(spear_sweep(direction), grows_at));
}

// From `from` to the nearest spawner or active tumor, if there is one.
std::optional<Offset> to_target(const World& world, Cell from) {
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

int toughness(const Villager& villager) { return villager.hp + villager.items[kArmor]; }

// A blow that kills something which grows, if there is one.
std::optional<Action> kill(const World& world, const Villager& hunter) {
  const Direction best = std::ranges::max(kDirections, {}, [&](Direction way) { return kills(world, hunter, way); });
  return kills(world, hunter, best) > 0 ? std::optional(action(Verb::kAttack, best)) : std::nullopt;
}

// A step towards the cell at `offset`, but not onto it, and if possible straight on and not beside a tumor.
Action close_in(const World& world, const Villager& hunter, Offset offset, Action last, const Tactics& tactics) {
  const auto badness = [&](Direction way) {
    const Offset left = offset + -kOffsets[way];
    const Cell next = hunter.cell + way;
    if (!world.board().free(next) || manhattan(left) == 0) {
      return std::numeric_limits<double>::max();
    }
    const bool exposed = world.things().beside_tumor(next) || manhattan(left) == 1;
    return 3 * chebyshev(left) + manhattan(left) + (exposed ? tactics.exposure : 0) +
           (action(Verb::kMove, way) == last ? 0 : tactics.turn);
  };
  return action(Verb::kMove, std::ranges::min(kDirections, {}, badness));
}

// Kills whenever it can, and otherwise closes in on the nearest target, except for these.
struct Plan {
  std::optional<Action> first;
  Landing ambush;  // It makes for this cell until that tick.
};

class Rollouts {
 public:
  Rollouts(const Scenario& scenario, int slot, const Tactics& tactics)
      : scenario_(scenario),
        slot_(slot),
        tactics_(tactics),
        world_(scenario.world()),
        last_(world_.tick() > 0 ? scenario.played(world_.tick() - 1, slot) : 0) {}

  [[nodiscard]] const Plan& best() const { return best_; }
  [[nodiscard]] const std::vector<Landing>& landings() const { return landings_; }  // Seen so far, and within reach.

  void consider(const Plan& plan) {
    world_ = scenario_.world();
    const Action first = plan.first.value_or(choose(plan, last_));
    if (const auto worth = play(plan, first); worth > best_worth_) {
      best_ = {first, plan.ambush};
      best_worth_ = worth;
    }
  }

 private:
  [[nodiscard]] const Villager& hunter() const { return world_.villagers()[slot_]; }

  [[nodiscard]] Action choose(const Plan& plan, Action last) const {
    const auto target = to_target(world_, hunter().cell);
    if (!target) {
      return action(Verb::kWait, 0);
    }
    const auto blow = chebyshev(*target) <= kSpearReach ? kill(world_, hunter()) : std::nullopt;
    return blow ? *blow
                : close_in(world_, hunter(),
                           world_.tick() < plan.ambush.tick ? plan.ambush.cell - hunter().cell : *target, last,
                           tactics_);
  }

  // The plan's worth, if the hunter kills something and lives.
  std::optional<double> play(const Plan& plan, Action first) {
    const Villager& before = scenario_.villager(slot_);
    double worth = 0;
    double share = 1;
    double turns = 0;
    Action last = last_;
    for (int tick = 0; tick < tactics_.ticks && !world_.over(); ++tick, share *= tactics_.haste) {
      Orders orders = tick == 0 ? scenario_.orders() : scenario_.taped_orders(world_.tick());
      orders[slot_] = tick == 0 ? first : choose(plan, last);
      turns += std::exchange(last, orders[slot_]) == orders[slot_] ? 0 : share;
      if (verb_of(orders[slot_]) == Verb::kAttack) {
        worth += share * tactics_.kill * kills(world_, hunter(), kDirections[orders[slot_] % 8]);
      }
      world_.step(std::span(orders).first(world_.agents()));
      if (hunter().deaths != before.deaths) {
        return std::nullopt;
      }
      note_landings(tick + 1);
    }
    if (worth == 0) {
      return std::nullopt;
    }
    const int left = chebyshev(to_target(world_, hunter().cell).value_or(Offset{}));
    return worth - tactics_.turn * turns - std::min(left, 2 * Board::kTumorRange + kSpearReach) -
           tactics_.wound * (toughness(before) - toughness(hunter())) / toughness(before) -
           tactics_.spear * (before.items[kSpear] - hunter().items[kSpear]);
  }

  void note_landings(int tick) {
    const Villager& start = scenario_.villager(slot_);
    const int reach = tick + (start.items[kSpear] > 0 ? kSpearReach : 2);
    for (const int index : world_.things().active_tumors()) {
      const Cell cell = world_.things()[index].cell;
      const bool known = scenario_.world().board().occupant(cell).is_tumor() ||
                         std::ranges::find(landings_, cell, &Landing::cell) != landings_.end();
      if (!known && tick < tactics_.ticks && chebyshev(cell - start.cell) <= reach) {
        landings_.push_back({cell, world_.tick()});
      }
    }
  }

  const Scenario& scenario_;
  int slot_;
  Tactics tactics_;
  World world_;
  Action last_;  // The hunter's, before the rollouts start.
  std::vector<Landing> landings_;
  Plan best_;
  std::optional<double> best_worth_;
};

}  // namespace

Chase::Chase(Tactics tactics) : tactics_(tactics) {
  if (std::min(tactics.ticks, tactics.period) < 1 || std::max(tactics.ticks, tactics.period) > kMaxLookAhead) {
    throw std::invalid_argument("a chase's ticks and period must be from 1 to 100");
  }
}

std::optional<Action> Chase::next(const Scenario& scenario, int slot) {
  const Villager& hunter = scenario.villager(slot);
  if (hunter.dead) {
    return std::nullopt;
  }
  Rollouts rollouts(scenario, slot, tactics_);
  rollouts.consider({std::nullopt, ambush_});
  if ((scenario.world().tick() + slot) % tactics_.period == 0) {
    const Board& board = scenario.world().board();
    for (const Direction way : kDirections) {
      if (board.free(hunter.cell + way) || board.occupant(hunter.cell + way).is_tumor()) {
        rollouts.consider({action(board.free(hunter.cell + way) ? Verb::kMove : Verb::kAttack, way), {}});
      }
    }
    for (int i = 0; i < std::min<int>(tactics_.ambushes, std::ssize(rollouts.landings())); ++i) {
      rollouts.consider({std::nullopt, rollouts.landings()[i]});
    }
  }
  ambush_ = rollouts.best().ambush;
  return rollouts.best().first;
}

}  // namespace cogas::tribal_village
