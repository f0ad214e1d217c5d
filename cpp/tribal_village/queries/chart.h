#pragma once
#include <cmath>
#include <memory>
#include <optional>

#include "tribal_village/queries/distance_field.h"
#include "tribal_village/queries/scenario.h"
#include "tribal_village/queries/tumor_risk.h"

namespace cogas::tribal_village {

// Returns `chance`. Throws std::invalid_argument unless it is from 0 to 1.
float checked_chance(float chance);

// Visits the field's cells within `radius` of `centre`.
template <class Visit>
void for_each_in_square(Cell centre, int radius, Visit visit) {
  radius = std::clamp(radius, 0, kWidth);
  for (int x = std::max(kBorder, centre.x() - radius); x <= std::min(kLastFieldX, centre.x() + radius); ++x) {
    for (int y = std::max(kBorder, centre.y() - radius); y <= std::min(kLastFieldY, centre.y() + radius); ++y) {
      visit(Cell(x, y));
    }
  }
}

// Lanterns go on one colour of a chequerboard round each loom. The other colour stays open as diagonal lanes, so a
// villager can cross a yard without knowing what has been planted, and no tumor can come to stand beside a lane.
struct Pattern {
  int radius = 0;  // Of the yard.
  int garden = 0;  // Cells this near the loom stay unplanted, for wheat.
  int colour = 0;  // Of the plots: 0 is the loom's own, and 1 the other.
};

// The chances that a cell is taken, in the part of a yard that belongs to a keeper who cannot be seen.
struct MateOdds {
  float plot = 0;  // Also the cells that it weaves from.
  float lane = 0;
  float house = 0;
  int lane_radius = 0;  // Beyond it, the lanes are seldom walked.
};

// What makes one place to harvest or draw from worse than another, in steps.
struct SupplyCosts {
  float edge = 0;     // Each diagonal neighbour that is not like it, where a villager who is a step off gets nothing.
  float frost = 0;    // Being sure to be frozen.
  float foreign = 0;  // Being on the other keeper's land.
};

struct Supply {
  Cell cell;
  int steps = 0;  // The whole way, by it.
};

// The map that a villager steers by: a scenario's board, and for a seat that has lost the forecast, its own guesses.
class Chart {
 public:
  static constexpr int kCertain = 100;  // Doubts are in percent.

  Chart(const std::shared_ptr<const Scenario>& scenario, Pattern pattern) : pattern_(pattern) { look(scenario); }

  std::optional<Cell> avoided;  // Something seems to stand there just now.

  void look(const std::shared_ptr<const Scenario>& scenario) {
    board_ = scenario->world().board();
    scenario_ = scenario;
  }

  [[nodiscard]] int yard() const { return pattern_.radius; }
  [[nodiscard]] const Board& board() const { return board_; }
  Board& board() { return board_; }
  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  [[nodiscard]] const TumorRisk& risk() const { return risk_; }
  TumorRisk& risk() { return risk_; }
  [[nodiscard]] bool impassable(Cell cell) const {  // For good: water, a wall or a building.
    const Occupant occupant = board_.occupant(cell);
    return board_.terrain(cell) == Terrain::kWater || occupant == Occupant::wall() || occupant.is_building();
  }
  [[nodiscard]] bool off_lane(Cell cell) const { return (cell.x() + cell.y()) % 2 == plot_parity_; }
  [[nodiscard]] bool frozen(Cell cell) const { return scenario_->world().frozen(cell); }
  // Whether the lantern on this cell has nowhere to go if it is pushed that way.
  [[nodiscard]] bool crowded(Cell lantern, Direction push) const;
  [[nodiscard]] bool beside_tumor(Cell cell) const;
  [[nodiscard]] std::optional<Cell> tumor_near(Cell centre, int radius) const;  // The nearest.

  // The chance that a cell which looks free is taken.
  [[nodiscard]] int doubt(Cell cell) const { return doubts_[cell]; }
  void raise_doubt(Cell cell, float chance) {
    doubts_[cell] = std::max(doubts_[cell], static_cast<uint8_t>(std::lround(chance * kCertain)));
  }

  // A villager who is a step or two from where it thinks is stopped by what it meant to pass. So each fixed obstacle
  // puts this toll on its diagonal neighbours, and a share of it on the other cells that near.
  void keep_clear(int toll);
  [[nodiscard]] int toll(Cell cell) const { return tolls_[cell]; }

  [[nodiscard]] bool is_plot(Cell cell, Cell loom) const;  // Whether a lantern from this loom belongs here.

  // The first neighbour that is a plot beyond doubt.
  [[nodiscard]] std::optional<Direction> plot_beside(Cell cell, Cell loom) const;

  // Watering a cell, sowing it and harvesting turns water into wheat. This is the next of the first two steps.
  [[nodiscard]] std::optional<Action> tend(Cell cell, bool has_water) const;
  [[nodiscard]] std::optional<Direction> bed_beside(Cell cell, Cell loom) const;  // The best side to do that on.
  // The best cell of a terrain on the way between two places.
  [[nodiscard]] std::optional<Supply> supply(Terrain terrain, Cell from, const DistanceField& then,
                                             SupplyCosts costs) const;
  [[nodiscard]] int steps_to(Terrain terrain, const DistanceField& from) const;

  // Splits a loom between two keepers who cannot see each other: `side` 0 has what lies east of it and
  // 1 what lies west. Any other side has none of it.
  void share_yard(Cell loom, int side, MateOdds odds);
  void share_land(Cell loom, int side, int radius, int toll);  // Puts a toll on the other side.
  void share_wheat(int side);                                  // Each has every other cell of it.
  void reclaim_wheat(int side);   // Takes the other side's share too, as the scenario last showed it.
  void keep_to_lanes(Cell loom);  // From now on, the colour of this loom's plots is `off_lane` all over the map.
  // Takes every villager off the map. A rival of `team` may be standing still, with this chance.
  void forget_villagers(int team, float rival_stays);
  void forget_tumors();
  void forget_wheat(Cell centre, int radius);
  void foresee(Cell from, Action chosen);  // Moves a villager, so that those who act after it plan round it.

 private:
  std::shared_ptr<const Scenario> scenario_;
  Pattern pattern_;
  int plot_parity_ = -1;
  Board board_;
  TumorRisk risk_;
  Plane<uint8_t> doubts_{0};
  Plane<uint8_t> tolls_{0};
  BitPlane foreign_;  // The other keeper's land.
};

// The nearest cell that is free in only one of two worlds, within `radius` of a loom but not touching it.
std::optional<Cell> differing_cell(const World& one, const World& other, Cell loom, int radius);

}  // namespace cogas::tribal_village
