// Where a villager may be, going by its own actions and rewards alone.
#pragma once
#include <vector>

#include "tribal_village/queries/chart.h"

namespace cogas::tribal_village {

// The chances, per action, of what nobody is told about.
struct Odds {
  double late = 0;     // The server repeats the action before.
  double blocked = 0;  // Something that is not on the chart stands in the way.
  double reaped = 0;   // Somebody else has had the wheat.
};

// What a tick's reward says about the seat's own action.
enum class Outcome : uint8_t { kNothing, kWove, kPlanted, kUnknown };
inline constexpr int kOutcomes = 4;

// Keeps the likeliest accounts of what has happened since the last weave. Each action branches them by the odds, and
// each reward weighs them. A weave fixes the position, and the chart then takes in the best account.
class Belief {
 public:
  // Throws std::invalid_argument for a slot that the scenario lacks, or odds outside 0 to 0.5.
  Belief(const std::shared_ptr<const Scenario>& scenario, int slot, Odds odds);

  // Shows what the best account has harvested, planted and struck.
  Chart& chart() { return chart_; }
  [[nodiscard]] Villager villager() const;  // By the best account.

  [[nodiscard]] double chance_at(Cell cell) const;

  // Takes the scenario's map, or its word for where the villager is and what it holds.
  void look(const std::shared_ptr<const Scenario>& scenario);
  void trust(const Scenario& scenario);

  // `busy` is the chance that a weave from the right cell would have failed, because the loom was in other hands.
  void update(Action sent, Outcome outcome, double busy);
  void follow(const Scenario& scenario, Action sent);  // The same for a tick without news that the scenario has played.
  void excuse();  // Somebody else did have the loom, so the latest failures to weave count against no account.
  void respawn();
  // From now on an account counts for more the nearer it is to the loom, where it can be put to the test.
  void aim_at(Cell loom) { loom_ = loom; }

 private:
  enum class Change : uint8_t { kReaped, kTaken, kCleared, kBumped, kBumpedAgain };
  struct Note {
    Cell cell;
    Change change;
  };
  static constexpr int kMaxNotes = 10;
  static constexpr int16_t kNobody = -1;

  struct Account {
    double weight = 1;
    float excuse = 1;  // What `excuse` would divide the weight by.
    Cell cell;
    int16_t waits_until = 0;  // It takes the loom to be busy before this tick.
    uint8_t wheat = 0;
    bool lantern = false;
    bool followed = false;  // It descends from the account that the villager has been acting on.
    uint8_t bumps = 0;      // Failed moves in a row, up to 2.
    uint8_t notes_kept = 0;
    std::array<Note, kMaxNotes> notes{};

    [[nodiscard]] std::optional<Change> change_at(Cell at) const;
    void note(Cell at, Change change);
  };

  void branch(Account account, Action action, Outcome outcome, double busy);
  void move(Account account, Cell to, Direction direction);
  void use(Account account, Cell target, Outcome outcome, double busy);
  void plant(Account account, Cell target, Outcome outcome);
  [[nodiscard]] double chance_taken(const Account& account, Cell cell) const;
  [[nodiscard]] bool is_loom(Cell cell) const;
  void keep(const Account& account, double chance);
  void settle();
  void merge_branches();
  void place_at_loom(Action sent);
  void commit();
  void show_best(bool for_good = false);
  void hide_best();

  struct Hidden {
    Cell cell;
    Terrain terrain;
    Occupant occupant;
  };

  Chart chart_;
  int slot_;
  Odds odds_;
  std::vector<Cell> looms_;
  std::optional<Cell> loom_;
  Cell home_;
  int tick_ = 0;
  Action last_sent_ = 0;
  std::vector<Account> accounts_;  // The best first.
  std::vector<Account> branches_;
  Plane<int16_t> latest_on_{kNobody};  // While merging: the last account on each cell.
  std::vector<Hidden> hidden_;         // What the best account's notes cover on the chart.
};

}  // namespace cogas::tribal_village
