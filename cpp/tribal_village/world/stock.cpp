#include "tribal_village/world/stock.h"

namespace cogas::tribal_village {
namespace {

constexpr int kHunter = 2;  // Places in the team. The rest are Lighters.
constexpr int kFarmer = 5;
constexpr int kStuckLimit = 3;
constexpr int kEscapeSteps = 6;
constexpr double kDitherChance = 0.05;
constexpr int kLowHealth = 2;
constexpr int kFleeDistance = 3;
constexpr int kPlotsWanted = 10;
constexpr int kLastArc = 100;

constexpr std::array kRing{kNorth, kEast, kSouth, kWest, kNorthEast, kSouthEast, kSouthWest, kNorthWest};
constexpr std::array kColumnOrder{kNorthWest, kWest, kSouthWest, kNorth, kSouth, kNorthEast, kEast, kSouthEast};

// For each main direction of a walk, the steps that are tried.
constexpr std::array<std::array<Direction, 6>, 4> kDetours{{{kNorth, kNorthEast, kNorthWest, kSouth, kEast, kWest},
                                                            {kSouth, kSouthEast, kSouthWest, kNorth, kEast, kWest},
                                                            {kWest, kNorthWest, kSouthWest, kEast, kNorth, kSouth},
                                                            {kEast, kNorthEast, kSouthEast, kWest, kNorth, kSouth}}};

constexpr int arc_length(int arc) { return arc / 2 + 1; }
constexpr Offset arc_step(int arc) { return kOffsets[kSides[arc % 4]]; }
constexpr auto kArcStarts = [] {
  std::array<Offset, kLastArc + 1> starts{};
  for (int arc = 0; arc < kLastArc; ++arc) {
    starts[arc + 1] = starts[arc] + arc_step(arc) * arc_length(arc);
  }
  return starts;
}();

Cell clamped(Cell cell, Offset offset = {}) {
  return {std::clamp(cell.x() + offset.dx, kBorder, kLastFieldX),
          std::clamp(cell.y() + offset.dy, kBorder, kLastFieldY)};
}

constexpr Action move(Direction direction) { return action(Verb::kMove, direction); }

// One living villager's choice in one tick.
class Decision {
 public:
  Decision(const World& world, int slot, StockMemory& memory, Random& random)
      : world_(world), slot_(slot), self_(world.villagers()[slot]), me_(self_.cell), memory_(memory), random_(random) {}

  Action take() {
    count_stuck();
    memory_.last = me_;
    if (const auto way = escape()) return move(*way);
    if (const auto way = dither()) return move(*way);
    memory_.base = me_;
    if (const auto way = heal()) return action(Verb::kUse, *way);
    if (const auto way = choose_attack(world_, slot_)) return action(Verb::kAttack, *way);
    switch (slot_ % kTeamSize) {
      case kHunter:
        return hunt();
      case kFarmer:
        return farm();
      default:
        return light();
    }
  }

 private:
  [[nodiscard]] bool has(Item item) const { return self_.items[item] > 0; }
  [[nodiscard]] bool vacant(Direction way) const { return world_.board().vacant(me_ + way); }
  [[nodiscard]] bool dry(Direction way) const { return world_.board().free(me_ + way); }
  [[nodiscard]] bool passable(Direction way) const { return vacant(way) || lanterns()[me_ + way]; }
  [[nodiscard]] const BitPlane& lanterns() const { return world_.things().lantern_cells(); }

  template <class Ways, class Test>
  static std::optional<Direction> first_of(const Ways& ways, Test test) {
    for (const Direction way : ways) {
      if (test(way)) {
        return way;
      }
    }
    return std::nullopt;
  }

  // Standing still counts, and so does stepping to and fro.
  void count_stuck() {
    auto& seen = memory_.history;
    seen = {me_, seen[0], seen[1], seen[2]};
    const int length = memory_.history_length = std::min(4, memory_.history_length + 1);
    const bool still = all(length >= 2, me_ == memory_.last);
    const bool pacing = all(length == 4, seen[0] == seen[2], seen[1] == seen[3]);
    memory_.stuck = any(still, pacing) ? memory_.stuck + 1 : 0;
  }

  std::optional<Direction> escape() {
    const auto is_vacant = [&](Direction way) { return vacant(way); };
    if (memory_.escape_left == 0) {
      if (memory_.stuck < kStuckLimit) {
        return std::nullopt;
      }
      memory_.escape_left = kEscapeSteps;
      memory_.history_length = 0;
      memory_.escape_direction = first_of(random_.shuffled(kSides), is_vacant).value_or(kNorth);
    }
    // Ahead, left, right and back, for each of the four sides.
    static constexpr std::array<std::array<Direction, 4>, 4> kTurns{{{kNorth, kWest, kEast, kSouth},
                                                                     {kSouth, kEast, kWest, kNorth},
                                                                     {kWest, kSouth, kNorth, kEast},
                                                                     {kEast, kNorth, kSouth, kWest}}};
    const auto way = first_of(kTurns[memory_.escape_direction], is_vacant);
    memory_.escape_left = way ? memory_.escape_left - 1 : 0;
    if (memory_.escape_left == 0) {
      memory_.stuck = 0;
    }
    return way;
  }

  std::optional<Direction> dither() {
    if (!random_.chance(kDitherChance)) {
      return std::nullopt;
    }
    return first_of(random_.shuffled(kRing), [&](Direction way) { return passable(way); });
  }

  [[nodiscard]] std::optional<Direction> heal() const {
    if (!has(kBread) || self_.hp > kLowHealth) {
      return std::nullopt;
    }
    return first_of(kRing, [&](Direction way) { return dry(way); });
  }

  Action light() {
    if (has(kLantern)) {
      const Cell home = world_.house_building(team_of(slot_), Kind::kAssembler).cell;
      const auto way = choose_planting(home);
      return way ? action(Verb::kPlant, *way) : flee_from(home);
    }
    constexpr uint64_t kUnderfoot = bit(4);
    if (const uint64_t near = lanterns().square(me_, 1); (near & ~kUnderfoot) != 0) {
      return move((near & kUnderfoot) != 0 ? kNorth : first_lantern_beside(world_, me_));
    }
    return has(kWheat) ? fetch(memory_.loom) : fetch(memory_.wheat);
  }

  // The spaced and unfrozen neighbour that is furthest from home.
  [[nodiscard]] std::optional<Direction> choose_planting(Cell home) const {
    const int from_home = chebyshev(me_ - home);
    for (int distance = from_home + 1; distance >= from_home - 1; --distance) {
      const auto suits = [&](Direction way) {
        const Cell cell = me_ + way;
        return chebyshev(cell - home) == distance && dry(way) && lanterns().square(cell, 1) == 0 &&
               !world_.frozen(cell);
      };
      if (const auto way = first_of(kDirections, suits)) {
        return way;
      }
    }
    return std::nullopt;
  }

  Action hunt() {
    const auto tumor = search(memory_.tumor);
    if (has(kSpear)) {
      if (!tumor) {
        return roam();
      }
      const auto thrust = spear_direction(*tumor - me_);
      return thrust ? action(Verb::kAttack, *thrust) : walk_to(*tumor);
    }
    if (tumor && chebyshev(*tumor - me_) <= kFleeDistance) {
      return flee_from(*tumor);
    }
    return has(kWood) ? fetch(memory_.forge) : fetch(memory_.tree);
  }

  Action farm() {
    const Plots plots = survey_plots(world_, me_);
    if (plots.count < kPlotsWanted) {
      const auto bare = nearest_bare_ground(world_, me_);
      if (!bare) {
        return roam();
      }
      return has(kWater) ? work_at(*bare, Verb::kUse) : fetch(memory_.water);
    }
    if (has(kWheat) || has(kWood)) {
      const Offset to_plot = plots.nearest - me_;
      return manhattan(to_plot) == 1 ? action(Verb::kSow, heading(to_plot) + (has(kWheat) ? 0 : 4))
                                     : walk_to(plots.nearest);
    }
    const auto mate = has(kBread) ? nearest_hungry_mate(world_, slot_) : std::nullopt;
    return mate ? work_at(*mate, Verb::kGive) : fetch(memory_.tree);
  }

  Cell next_spiral_point() {
    const Offset offset = kArcStarts[memory_.arcs] + arc_step(memory_.arcs) * ++memory_.steps;
    if (memory_.steps > arc_length(memory_.arcs)) {
      memory_.steps = 1;
      if (++memory_.arcs > kLastArc) {
        memory_.arcs = 0;
        memory_.base = memory_.probe;
      }
    }
    return clamped(memory_.base, offset);
  }

  template <class Look>
  std::optional<Cell> search(Looks<Look>& looks) {
    if (const auto found = looks.from_probe.from(memory_.probe, world_)) return found;
    if (const auto found = looks.from_base.from(memory_.base, world_)) return found;
    memory_.probe = next_spiral_point();
    return looks.from_probe.from(memory_.probe, world_);
  }

  template <class Look>
  Action fetch(Looks<Look>& looks) {
    const auto found = search(looks);
    return found ? work_at(*found, Verb::kUse) : roam();
  }

  Action roam() { return walk_to(next_spiral_point()); }

  Action work_at(Cell cell, Verb verb) {
    return chebyshev(cell - me_) == 1 ? action(verb, heading(cell - me_)) : walk_to(cell);
  }

  Action walk_to(Cell goal) {
    const auto [dx, dy] = clamped(goal) - me_;
    const Direction sideways = dx > 0 ? kEast : kWest;
    const Direction upright = dy > 0 ? kSouth : kNorth;
    const auto& detours = kDetours[std::abs(dx) > std::abs(dy) ? sideways : upright];
    const auto way = dx == 0 && dy == 0 ? inwards() : first_of(detours, [&](Direction step) { return passable(step); });
    return move(way ? *way : kDirections[random_.below(4)]);
  }

  // The passable neighbour that is furthest from the border.
  [[nodiscard]] std::optional<Direction> inwards() const {
    std::optional<Direction> best;
    int widest = -1;
    for (const Direction way : kDirections) {
      const Cell cell = me_ + way;
      const int margin =
          std::min({cell.x() - kBorder, kLastFieldX - cell.x(), cell.y() - kBorder, kLastFieldY - cell.y()});
      if (margin > widest && passable(way)) {
        widest = margin;
        best = way;
      }
    }
    return best;
  }

  Action flee_from(Cell danger) {
    std::array<Direction, 8> ways{};
    size_t count = 0;
    int furthest = -1;
    for (const Direction way : kColumnOrder) {
      const int distance = chebyshev(me_ + way - danger);
      if (distance >= furthest && dry(way)) {
        count = distance > furthest ? 0 : count;
        ways[count++] = way;
        furthest = distance;
      }
    }
    return move(count == 0 ? kNorth : ways[random_.below(count)]);
  }

  const World& world_;
  int slot_;
  const Villager& self_;
  Cell me_;
  StockMemory& memory_;
  Random& random_;
};

}  // namespace

void StockVillagers::decide(const World& world, std::span<Action> actions) {
  for (int slot = 0; slot < world.agents(); ++slot) {
    const Villager& villager = world.villagers()[slot];
    StockMemory& memory = memories_[slot];
    if (!started_) {
      memory.base = memory.probe = memory.last = villager.cell;
    }
    actions[slot] = villager.dead ? action(Verb::kWait, 0) : Decision(world, slot, memory, random_).take();
  }
  started_ = true;
}

}  // namespace cogas::tribal_village
