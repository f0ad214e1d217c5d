#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cogs_vs_clips/queries/memory.h"
#include "grid/astar.h"
#include "grid/distance_field.h"

namespace cogas::cogs_vs_clips {

// What a step costs when routes are compared. Distances are given in steps on friendly ground.
struct Tolls {
  static constexpr int kMost = 80;

  int friendly = 1;
  int neutral = 1;
  int hostile = 1;
  int unknown = 0;   // Added for a cell never seen, which may turn out to be a wall.
  int occupied = 0;  // Added for a cog beside this one, and for any in view per tick that it has stood still.
  int waiting = 0;   // Added for each tick that the energy for a step off friendly ground takes to gather.

  [[nodiscard]] bool by_ground() const { return friendly != neutral || friendly != hostile || waiting != 0; }
};

// An extractor, with the distances to it and from it to the nearest depot.
struct Haul : Extractor {
  double there = 0;
  double back = 0;
  int seen_at = kNever;
};

// A cell from which unseen ground comes into view.
struct Lookout {
  Cell cell;
  double distance = 0;
  int gain = 0;  // The sum of the interest of the prospects that it shows.
};

// Routes, distances and HP for the cog of a Memory, as of its latest observation. A goal is a cell to stand on, or a
// thing to bump. Every method throws std::invalid_argument for a cell off the map.
class Navigator {
 public:
  // `memory` must outlive it, and need not have started. Throws std::invalid_argument for a toll out of range.
  Navigator(const Memory& memory, Tolls tolls);

  // The cheapest route to any of `goals`, from the cog's own cell on; empty if there is none. While the goals stay the
  // same and nothing is in the way, it is the rest of the last route, at next to no cost. Valid until the next call.
  std::span<const Cell> route(std::span<const Cell> goals);

  // The first action of `route`: 0 to wait, or 1 more than a direction of kSteps. None if there is no way.
  std::optional<int> step(std::span<const Cell> goals);

  std::optional<double> distance(Cell goal);

  // The HP left after going to `goal` and, with `and_back`, on to the nearest friendly ground. 0 or less means that the
  // rig would be lost on the way. Waits for energy are counted.
  int spare_hp(Cell goal, bool and_back);
  int spare_hp(std::span<const Cell> route, bool and_back);

  // The friendly cell that costs the least HP to reach.
  std::optional<Cell> refuge();

  // The known extractors that are within `reach` both of the cog and of one of `depots`.
  std::vector<Haul> hauls(std::span<const Cell> depots, int reach);

  // The lookout with the most gain per `distance + overhead`, of those that leave `margin` HP to spare.
  std::optional<Lookout> lookout(const grid::Grid<std::uint8_t>& interest, double overhead, int margin);

 private:
  static constexpr int kStale = -1;

  void fit_map();
  [[nodiscard]] int toll_for(const Cog& cog) const;
  [[nodiscard]] bool route_holds(std::span<const Cell> goals);
  const grid::Costs& costs();
  const grid::Costs& drains();
  grid::DistanceField& survey();
  std::optional<int> cost_to(Cell goal);
  std::optional<Cell> nearest_friendly(Cell from, int limit);
  std::optional<Cell> best_lookout(double overhead);
  void sum_gains(const grid::Grid<std::uint8_t>& interest);

  const Memory* memory_;
  Tolls tolls_;
  grid::Costs costs_;
  grid::Costs drains_;  // HP lost per step, were there no healing.
  grid::AStar search_;
  grid::DistanceField survey_;  // From the cog, spread only as far as has been asked.
  grid::DistanceField field_;
  int costs_at_ = kStale;  // The revision of the memory that each is for.
  int drains_at_ = kStale;
  int survey_at_ = kStale;
  std::vector<Cell> goals_;
  std::vector<Cell> route_;
  int routed_at_ = kStale;           // `junction_changes` when the route was found,
  int failed_at_ = kStale;           // and `openings` when none was.
  grid::Grid<std::uint16_t> gains_;  // At most 169 cells of 255 each.
};

}  // namespace cogas::cogs_vs_clips
