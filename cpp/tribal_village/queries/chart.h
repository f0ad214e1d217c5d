#pragma once
#include <memory>
#include <optional>

#include "tribal_village/queries/beacon.h"
#include "tribal_village/queries/scenario.h"

namespace cogas::tribal_village {

// The map that a villager steers by: a scenario's board, and for a seat that has lost the forecast, its own guesses.
//
// Lanterns go on a chequerboard that includes the loom's cell. The other colour stays open as diagonal lanes, so a
// villager can cross a yard without knowing what has been planted, and no tumor can come to stand beside a lane.
class Chart {
 public:
  static constexpr int kYardRadius = 13;
  static constexpr int kCertain = 100;  // Doubts are in percent.

  explicit Chart(const std::shared_ptr<const Scenario>& scenario) { look(scenario); }

  void look(const std::shared_ptr<const Scenario>& scenario) {
    board_ = scenario->world().board();
    scenario_ = scenario;
  }

  [[nodiscard]] const Board& board() const { return board_; }
  Board& board() { return board_; }
  [[nodiscard]] bool frozen(Cell cell) const { return scenario_->world().frozen(cell); }
  [[nodiscard]] bool beside_tumor(Cell cell) const;
  [[nodiscard]] std::optional<Cell> tumor_near(Cell centre, int radius) const;  // The nearest.

  // The chance that a cell which looks free is taken.
  [[nodiscard]] int doubt(Cell cell) const { return doubts_[cell]; }
  void raise_doubt(Cell cell, int percent) { doubts_[cell] = std::max<int>(doubts_[cell], percent); }

  [[nodiscard]] bool is_plot(Cell cell, Cell loom) const;  // Whether a lantern from this loom belongs here.

  // The first neighbour that is a plot beyond doubt.
  [[nodiscard]] std::optional<Direction> plot_beside(Cell cell, Cell loom) const;

  // Watering a cell, sowing it and harvesting turns water into wheat. This is the next of the first two steps.
  [[nodiscard]] std::optional<Action> tend(Cell cell, bool has_water) const;
  [[nodiscard]] int steps_to(Terrain terrain, const Beacon& from) const;

  // Splits a loom between two keepers who cannot see each other: `side` 0 has the yard north-east of the diagonal and
  // 1 the rest. Each has every other ear of wheat.
  void share(Cell loom, int side);
  // Takes every villager off the map. Doubt is left round the tumors, and where a rival of `team` may be standing
  // still.
  void go_blind(int team);
  void foresee(Cell from, Action chosen);  // Moves a villager, so that those who act after it plan round it.

 private:
  std::shared_ptr<const Scenario> scenario_;
  Board board_;
  Plane<uint8_t> doubts_{0};
};

// The nearest cell that is free in only one of two worlds, within `radius` of a loom but not touching it.
std::optional<Cell> telling_cell(const World& one, const World& other, Cell loom, int radius);

}  // namespace cogas::tribal_village
