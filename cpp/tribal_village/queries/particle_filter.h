// Where a villager may be, going by its own actions and rewards alone.
#pragma once
#include <vector>

#include "tribal_village/queries/chart.h"

namespace cogas::tribal_village {

// The chances of what a seat is never told, and how the filter spends its effort.
struct Priors {
  float late = 0;           // The server repeats the action before.
  float blocked = 0;        // Something that is not on the chart stands in the way.
  float jostled = 0;        // The same within `village_radius` of a loom, where villagers and their lanterns are.
  float still_blocked = 0;  // What blocked a step once is there on the next try.
  float charted = 0;        // What the chart shows on a cell, or what blocked a step twice, is there.
  float loose = 0;          // A lantern that seems to have room cannot be pushed.
  float plot_taken = 0;     // A cell that looks free cannot be planted.
  float reaped = 0;         // Wheat that the chart shows is gone.
  float unreaped = 0;       // Wheat that has been taken off the chart is there.
  float sprouts = 0;        // Watering and sowing a cell has worked.
  float miscounted = 0;     // A weave has taken its last wheat, whatever it has counted.
  float still_busy = 0;     // A loom that was in other hands a tick ago still is.
  float unusable = 0;       // A building cannot be used at all, as when it is frozen.
  float on_plan = 0;        // A plan that no reward has borne out lately was right all the same.
  float frost = 0;          // How many cells one tumor freezes.
  float loyalty = 1;        // How much better another particle must look before the villager turns to it.
  int village_radius = 0;
  int test_ticks = 1;  // What trying a particle at a building costs, besides the walk.
  int particles = 1;   // The most that are kept.
};

// What a tick's reward says about the seat's own action.
enum class Outcome : uint8_t { kNothing, kWove, kPlanted, kUnknown, kUsed };
inline constexpr int kOutcomes = 5;

// A cell where the villager may be.
struct Hypothesis {
  Cell cell;
  float chance = 0;
};

// Each particle is a cell, with a weight for each load of wheat. An action branches the particles by the priors, and a
// reward weighs them. The villager acts on one, the lead, and the chart takes in what that one has done.
class ParticleFilter {
 public:
  // Starts from where `plan` had the villager on tick `known`, and takes in the plan's actions up to `tick`. The chart
  // is then the plan's world on that tick. Throws std::invalid_argument for a slot, tick or prior out of range.
  ParticleFilter(const Scenario& plan, int slot, int known, int tick, const Chart& chart, Priors priors);

  Chart& chart() { return chart_; }
  [[nodiscard]] const Chart& chart() const { return chart_; }
  [[nodiscard]] Cell cell() const { return particles_.front().cell; }  // The lead's.
  [[nodiscard]] std::vector<Hypothesis> hypotheses() const;            // One for each particle.
  // The chance that a step is stopped by what the chart shows or doubts, tumors and villagers aside.
  [[nodiscard]] float chance_blocked(Cell from, Direction direction) const;
  [[nodiscard]] double chance_at(Cell cell) const;
  [[nodiscard]] double chance_short() const;  // That it is one step further from the aim than the lead, in line.
  [[nodiscard]] double chance_of_wheat(int least) const;
  [[nodiscard]] double lead_holds(int least) const;  // The same, if the lead is right.
  [[nodiscard]] double untried() const;              // The share of the weight that its failures at the aim have left.
  [[nodiscard]] int water() const { return particles_.front().water; }  // The lead's.
  [[nodiscard]] Villager planned() const { return chart_.scenario().villager(slot_); }

  [[nodiscard]] std::optional<Cell> bed() const { return bed_; }  // The cell that it has sown and not yet harvested.

  bool lantern = false;  // Whether it holds one, which rewards tell for certain.

  // The building that it is making for. A particle near it counts for more, since it can soon be put to the test.
  [[nodiscard]] std::optional<Cell> aim() const { return aim_; }
  void aim_at(std::optional<Cell> building);  // Failures at the former one can no longer be undone.

  // `busy` is the chance that using the aim from the right cell would have failed, because it was in other hands.
  void update(Action sent, Outcome outcome, float busy);
  // The failures at the aim, or only those since a mate wove what it has just planted, had another cause and count
  // against no particle.
  void undo_failures(bool only_recent);
  void doubt_wheat(float chance);          // The villager may have none.
  void scatter(float chance, int radius);  // The villager may be this far from where any particle has it.
  void respawn();

 private:
  struct Particle {
    std::array<float, kFullLoad + 1> weights{};  // By the wheat held.
    float failure = 1;                           // The factor that its failures at the aim have cost it.
    float settled = 1;                           // That factor before its latest run of failures.
    int busy_until = 0;                          // Until then, more failures may have the same cause.
    Cell cell;
    uint8_t water = 0;
    Cell blocker;          // The last cell on which something uncharted stopped it,
    uint8_t bumps = 0;     // and how often, up to 2.
    bool stopped = false;  // Its last step was stopped there.
    bool lead = false;

    [[nodiscard]] float weight() const;
  };
  static constexpr int16_t kNone = -1;

  void retrace(const Scenario& plan, int known, int tick);
  void branch(const Particle& particle, float chance, Action action, Outcome outcome, float busy);
  void move(Particle particle, float chance, Direction direction);
  void use(Particle particle, float chance, Cell target, Outcome outcome, float busy);
  void fail(Particle& particle, float busy) const;
  void scale_for_aim(Particle& particle, float factor) const;
  [[nodiscard]] float chance_taken(const Particle& particle, Direction direction) const;
  [[nodiscard]] Kind building_at(Cell cell) const;
  [[nodiscard]] bool aims_at_loom() const { return aim_ && building_at(*aim_) == Kind::kLoom; }
  void keep(const Particle& particle, float chance);
  void place_at_building(Action sent, Outcome outcome);
  void resample();
  void choose_lead();
  void mark_chart(Cell from, Action sent, Outcome outcome);
  void mark_ground(Cell target);

  Chart chart_;
  int slot_;
  Priors priors_;
  int tick_ = 0;
  Action last_sent_ = 0;
  std::optional<Cell> aim_;
  std::optional<Cell> bed_;
  BitPlane villages_;
  std::vector<Particle> particles_;  // The lead first.
  std::vector<Particle> branches_;
  std::vector<Cell> spared_;    // Wheat that it tried on this trip when it probably had no room, and so left standing.
  std::vector<float> weights_;  // Kept for its memory.
  Plane<std::array<int16_t, 2>> branch_on_{{kNone, kNone}};  // By cell, and by whether it has just been stopped.
};

}  // namespace cogas::tribal_village
