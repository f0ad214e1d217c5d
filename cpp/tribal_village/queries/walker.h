#pragma once
#include <optional>
#include <vector>

#include "tribal_village/queries/blows.h"

namespace cogas::tribal_village {

// What a step costs on top of its one tick.
struct StepCosts {
  int tumor = 0;         // It must be struck first.
  int beside_tumor = 0;  // It may wound.
  int shore = 0;         // Beside water, a villager who is one cell off would be stuck.
  int villager = 0;      // It may still be there.
  int doubt = 0;         // For a cell that is certain to be taken, and in proportion for less.
  int off_lane = 0;      // A villager who keeps to the diagonals stays on its colour, whatever goes wrong.
  int turn = 0;          // A change of direction. A late action does no harm when it is the same as the one before.
  int risk = 0;          // For a cell that is certain to hold an uncharted tumor, and by the square root for less.
};

// One villager's errands. Each call returns the next action: a step, a blow at a tumor in the way, or on arrival the
// errand's own. There is none if the errand cannot be done. A route is kept for as long as it holds.
class Walker {
 public:
  static constexpr int kNoLimit = 2999;

  Walker(StepCosts costs, Caution caution);  // Throws std::invalid_argument for a cost below 0 or above 100.

  bool wary = true;  // Whether it first strikes a tumor that it would otherwise step beside. That wears a spear out.

  std::optional<Action> use(const Chart& chart, Cell from, const DistanceField& building);
  // Harvests or draws where that makes the whole way to `then` shortest, if it is no longer than `limit`.
  std::optional<Action> gather(const Chart& chart, Cell from, Terrain terrain, const DistanceField& then, int limit);
  // Plants on the plot that is least out of the way to the loom.
  std::optional<Action> plant(const Chart& chart, Cell from, const DistanceField& loom);
  // Walks up to any cell and applies the verb to it.
  std::optional<Action> reach(const Chart& chart, Cell from, Cell target, Verb verb);
  // The move that way, or a blow that must come first.
  Action step(const Chart& chart, Cell from, Direction direction);
  // A blow at what may wound a villager who stays on this cell.
  [[nodiscard]] std::optional<Action> guard(const Chart& chart, Cell from) const;

  [[nodiscard]] std::optional<Cell> goal() const;  // The end of its route.

 private:
  struct Errand {
    Verb verb = Verb::kWait;
    Terrain terrain = Terrain::kEmpty;
    Cell place;
    bool operator==(const Errand&) const = default;
  };

  template <class Estimate, class Price>
  std::optional<Action> follow(const Chart& chart, Cell from, Errand errand, int limit, Estimate estimate, Price price);
  template <class Estimate, class Price>
  void search(const Chart& chart, Cell from, int limit, Estimate estimate, Price price);
  Action step(const Chart& chart, std::span<const Cell> path);
  [[nodiscard]] int step_cost(const Chart& chart, Cell to) const;
  [[nodiscard]] bool holds(const Chart& chart, Cell from);

  StepCosts costs_;
  Caution caution_;
  Errand errand_;
  struct Stop {
    Cell cell;
    int cost;  // Of the step onto it, when the route was made.
  };
  std::vector<Stop> route_;  // The target first and the villager's cell last.
  int patience_ = 0;         // Calls to let pass before another search for what the whole map did not offer.
  Direction heading_ = kNorth;
};

}  // namespace cogas::tribal_village
