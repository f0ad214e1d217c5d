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
  float still_busy = 0;     // A building that was in other hands a tick ago still is.
  float busy_again = 0;     // It is in other hands on a later try too.
  float on_plan = 0;        // A plan that no reward has borne out lately was right all the same.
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

// Each particle is a cell. An action branches the particles by the priors, and a reward weighs them. The villager acts
// on one, the lead, and the chart takes in what that one has done.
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
  [[nodiscard]] float chance_at(Cell cell) const;
  [[nodiscard]] float chance_behind(Direction direction) const { return chance_at(cell() + -kOffsets[direction]); }
  [[nodiscard]] float chance_facing(Terrain terrain, Direction direction) const;
  [[nodiscard]] Villager planned() const { return chart_.scenario().villager(slot_); }

  // `busy` is the chance that using the aim from the right cell would have failed, because it was in other hands.
  void update(Action sent, Outcome outcome, float busy);
  // The villager may be this far from where a particle has it. `off_colour` scales the other colour's cells.
  void scatter(float chance, int radius, float off_colour);
  void respawn();

  // A search puts the particles to the test at a building, the aim. One near it counts for more, as that is quicker.
  void begin_search(Cell building);
  [[nodiscard]] float untried() const;  // The share of the weight that the failures of this search have left.
  void undo_failures(int ticks);        // Those that began within so many ticks had another cause.
  void end_search(float unusable);      // Takes the chance that the aim would have failed from any cell.

 private:
  // The chances that a cell is taken: by a tumor, which a blow removes, and by anything else.
  struct Obstacle {
    float tumor = 0;
    float other = 0;

    [[nodiscard]] float chance() const { return std::min(1.0F, tumor + other); }
  };
  struct Particle {
    Cell cell;
    float prior = 1;                 // Its weight, but for the failures of this search,
    float failure = 1;               // which have cost it this factor,
    float settled = 1;               // and this one before their latest run.
    int failed_at = -kLoomCooldown;  // When that run began.
    Cell blocker{};                  // The last cell on which something uncharted stopped it,
    Obstacle obstacle{};             // and what may still be there.
    bool stopped = false;            // Its last step was stopped there.
    bool lead = false;

    [[nodiscard]] float weight() const { return prior * failure; }
  };
  static constexpr int16_t kNone = -1;

  template <class Test>
  [[nodiscard]] float chance_that(Test test) const;
  void retrace(const Scenario& plan, int known, int tick);
  void branch(const Particle& particle, float chance, Action action, Outcome outcome, float busy);
  void move(Particle particle, float chance, Direction direction);
  void use(Particle particle, float chance, Cell target, Outcome outcome, float busy);
  void strike(Direction direction);
  [[nodiscard]] Obstacle obstacle(const Particle& particle, Direction direction) const;
  [[nodiscard]] Kind building_at(Cell cell) const;
  void keep(const Particle& particle, float chance);
  void place_at_building(Action sent, Outcome outcome);
  void resample();
  void choose_lead();
  void mark_chart(Action sent, Outcome outcome);

  Chart chart_;
  int slot_;
  Priors priors_;
  int tick_ = 0;
  Action last_sent_ = 0;
  Cell reckoned_;  // Where the villager expects the lead to be.
  std::optional<Cell> aim_;
  BitPlane villages_;
  std::vector<Particle> particles_;  // The lead first.
  std::vector<Particle> branches_;
  std::vector<float> weights_;                               // Kept for its memory.
  Plane<std::array<int16_t, 2>> branch_on_{{kNone, kNone}};  // By cell, and by whether it has just been stopped.
};

}  // namespace cogas::tribal_village
