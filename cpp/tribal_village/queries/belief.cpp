#include "tribal_village/queries/belief.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace cogas::tribal_village {
namespace {

constexpr size_t kMaxAccounts = 128;
constexpr double kLeastWeight = 1e-6;  // Of the best account's.
constexpr double kNegligible = 1e-8;   // Of the best account's before the tick.
constexpr int kTicksToTest = 3;        // What trying an account costs, besides the walk.
constexpr int kTicksToFetch = 50;      // And what it costs on top if it has no wheat to try with.
constexpr double kLoyalty = 3;         // How much better another account must look before the villager turns to it.
constexpr int kWeaveTicks = 15;        // How long a loom that was found busy may stay so.

// The chance that a cell is taken, where the chart or an account's notes say something about it.
constexpr double kStillThere = 0.5;  // After one bump: a villager may have moved on, but a tumor or lantern has not.
constexpr double kSurely = 0.97;
constexpr double kPushable = 0.1;  // A lantern with no other near the cell that it would be pushed to.

// The doubts that bumps leave on the chart.
constexpr int kDoubtOfOneBump = 3;
constexpr int kDoubtOfMoreBumps = 70;

}  // namespace

std::optional<Belief::Change> Belief::Account::change_at(Cell at) const {
  for (int i = notes_kept - 1; i >= 0; --i) {
    if (notes[i].cell == at) {
      return notes[i].change;
    }
  }
  return std::nullopt;
}

void Belief::Account::note(Cell at, Change change) {
  if (change_at(at) == change) {
    return;
  }
  if (notes_kept == kMaxNotes) {
    std::shift_left(notes.begin(), notes.end(), 1);
    --notes_kept;
  }
  notes[notes_kept++] = {at, change};
}

Belief::Belief(const std::shared_ptr<const Scenario>& scenario, int slot, Odds odds)
    : chart_(scenario), slot_(slot), odds_(odds) {
  for (const double chance : {odds.late, odds.blocked, odds.reaped}) {
    if (std::isnan(chance) || chance < 0 || chance > 0.5) {
      throw std::invalid_argument("odds must be from 0 to 0.5");
    }
  }
  look(scenario);
  trust(*scenario);
  const World& world = scenario->world();
  home_ = world.house_building(team_of(slot), Kind::kAssembler).cell;
  for (int team = 0; team < world.teams(); ++team) {
    looms_.push_back(world.house_building(team, Kind::kLoom).cell);
  }
}

Villager Belief::villager() const {
  const Account& best = accounts_.front();
  Villager villager;
  villager.cell = best.cell;
  villager.items[kWheat] = best.wheat;
  villager.items[kLantern] = best.lantern ? 1 : 0;
  return villager;
}

double Belief::chance_at(Cell cell) const {
  double there = 0;
  double all = 0;
  for (const Account& each : accounts_) {
    there += each.cell == cell ? each.weight : 0;
    all += each.weight;
  }
  return there / all;
}

void Belief::look(const std::shared_ptr<const Scenario>& scenario) {
  const Villager& villager = scenario->villager(slot_);
  hidden_.clear();
  chart_.look(scenario);
  if (!villager.dead) {
    chart_.board().clear(villager.cell);
  }
}

void Belief::trust(const Scenario& scenario) {
  const Villager& villager = scenario.villager(slot_);
  hide_best();
  accounts_.assign(1, {.cell = villager.cell,
                       .wheat = static_cast<uint8_t>(villager.items[kWheat]),
                       .lantern = villager.items[kLantern] > 0});
}

void Belief::update(Action sent, Outcome outcome, double busy) {
  hide_best();
  ++tick_;
  for (Account account : accounts_) {
    branch(account, sent, outcome, busy);
    if (last_sent_ != sent) {
      account.weight *= odds_.late;
      branch(account, last_sent_, outcome, busy);
    }
  }
  if (outcome == Outcome::kWove && branches_.empty()) {
    place_at_loom(sent / 8 == static_cast<int>(Verb::kUse) ? sent : last_sent_);
  }
  last_sent_ = sent;
  settle();
  if (outcome == Outcome::kWove || accounts_.front().notes_kept == kMaxNotes) {
    commit();
  }
  show_best();
}

void Belief::follow(const Scenario& scenario, Action sent) {
  const Villager& villager = scenario.villager(slot_);
  if (sent / 8 == static_cast<int>(Verb::kMove)) {  // The chart does not show who moved first within the tick.
    const Cell ahead = villager.cell + kDirections[sent % 8];
    if (!villager.failed) {
      chart_.board().clear(villager.cell);
    } else if (chart_.board().vacant(ahead)) {
      chart_.board().put(ahead, Occupant::villager(slot_));
    }
  }
  update(sent, Outcome::kNothing, 1);
}

void Belief::excuse() {
  hide_best();
  for (Account account : accounts_) {
    const double excuse = std::exchange(account.excuse, 1.0F);
    keep(account, 1 / excuse);
  }
  settle();
  show_best();
}

void Belief::respawn() {
  commit();
  accounts_.assign(1, {.cell = home_ + kWest});
  double chance = 1;  // It takes the first free cell, and whoever died before may still be standing there.
  for (int dx = -kHouseRadius; dx <= kHouseRadius; ++dx) {
    for (int dy = -kHouseRadius; dy <= kHouseRadius; ++dy) {
      if (const Cell cell = home_ + Offset{dx, dy}; chart_.board().free(cell)) {
        keep({.cell = cell}, chance);
        chance *= kStillThere;
      }
    }
  }
  settle();
}

// Keeps the ways in which the action could have had this outcome.
void Belief::branch(Account account, Action action, Outcome outcome, double busy) {
  const auto verb = static_cast<Verb>(action / 8);
  const Direction direction = kDirections[action % 8];
  const Cell target = account.cell + direction;
  if (outcome == Outcome::kUnknown) {
    for (const Outcome each : {Outcome::kNothing, Outcome::kWove, Outcome::kPlanted}) {
      branch(account, action, each, kStillThere);
    }
  } else if (verb == Verb::kUse && outcome != Outcome::kPlanted) {
    use(account, target, outcome, busy);
  } else if (verb == Verb::kPlant && outcome != Outcome::kWove && account.lantern) {
    plant(account, target, outcome);
  } else if (outcome == Outcome::kNothing && verb == Verb::kMove) {
    move(account, target, direction);
  } else if (outcome == Outcome::kNothing) {
    const Occupant occupant = chart_.board().occupant(target);
    if (verb == Verb::kAttack && (occupant.is_tumor() || occupant.is_spawner())) {
      account.note(target, Change::kCleared);
    } else if (verb == Verb::kSow && account.wheat > 0 && chart_.board().terrain(target) == Terrain::kFertile) {
      --account.wheat;
    }
    keep(account, 1);
  }
}

void Belief::move(Account account, Cell to, Direction direction) {
  const Board& board = chart_.board();
  double taken = chance_taken(account, to);
  if (board.occupant(to).is_lantern() || account.change_at(to) == Change::kTaken) {
    int crowd = 0;
    for (int dx = -2; dx <= 2; ++dx) {
      for (int dy = -2; dy <= 2; ++dy) {
        const Cell near = to + kOffsets[direction] * 2 + Offset{dx, dy};
        crowd += near != to && board.occupant(near).is_lantern() ? 1 : 0;
      }
    }
    taken = crowd == 0 ? kPushable : taken;
  }
  Account moved = account;
  moved.cell = to;
  moved.bumps = 0;
  keep(moved, 1 - taken);
  if (board.free(to) && account.change_at(to) != Change::kTaken) {
    const auto change = account.change_at(to);
    const bool again = change == Change::kBumped || change == Change::kBumpedAgain;
    account.note(to, again ? Change::kBumpedAgain : Change::kBumped);
    account.bumps = again ? 2 : 1;
  }
  keep(account, taken);
}

void Belief::use(Account account, Cell target, Outcome outcome, double busy) {
  const bool can_weave = is_loom(target) && !account.lantern;
  if (outcome == Outcome::kWove) {
    const double chance = account.wheat > 0 ? 1 : odds_.reaped;
    account.wheat = std::max(account.wheat, uint8_t{1}) - 1;
    account.excuse = 1;
    account.lantern = true;
    keep(account, can_weave ? chance : 0);
  } else if (can_weave && account.wheat > 0 && tick_ >= account.waits_until && busy < 1) {
    account.waits_until = static_cast<int16_t>(tick_ + kWeaveTicks);
    account.excuse = static_cast<float>(busy);
    keep(account, busy);
  } else if (chart_.board().terrain(target) == Terrain::kWheat && account.wheat < kFullLoad &&
             account.change_at(target) != Change::kReaped) {
    account.note(target, Change::kReaped);
    keep(account, odds_.reaped);
    account.wheat = static_cast<uint8_t>(std::min(kFullLoad, account.wheat + kHarvest));
    keep(account, 1);
  } else {
    keep(account, 1);
  }
}

void Belief::plant(Account account, Cell target, Outcome outcome) {
  const double taken = chance_taken(account, target);
  if (chart_.board().free(target)) {
    account.note(target, Change::kTaken);
  }
  account.lantern = outcome != Outcome::kPlanted;
  keep(account, outcome == Outcome::kPlanted ? 1 - taken : taken);
}

double Belief::chance_taken(const Account& account, Cell cell) const {
  const Board& board = chart_.board();
  const Occupant occupant = board.occupant(cell);
  if (board.terrain(cell) == Terrain::kWater || occupant == Occupant::wall() || occupant.is_building()) {
    return 1;
  }
  const auto change = account.change_at(cell);
  if (change == Change::kTaken || change == Change::kBumpedAgain ||
      (!board.vacant(cell) && change != Change::kCleared)) {
    return kSurely;
  }
  return change == Change::kBumped ? kStillThere : std::max(odds_.blocked, 1.0 * chart_.doubt(cell) / Chart::kCertain);
}

bool Belief::is_loom(Cell cell) const { return std::ranges::find(looms_, cell) != looms_.end(); }

void Belief::keep(const Account& account, double chance) {
  if (const double weight = account.weight * chance; weight > kNegligible) {
    branches_.emplace_back(account).weight = weight;
  }
}

// Makes the likelier branches the accounts.
// With no branch at all the reward is a mystery, and the accounts stay as they were.
void Belief::settle() {
  if (branches_.empty()) {
    return;
  }
  merge_branches();
  std::vector<double> weights(accounts_.size());
  std::ranges::transform(accounts_, weights.begin(), &Account::weight);
  const double best = std::ranges::max(weights);
  double least = best * kLeastWeight;
  if (weights.size() > kMaxAccounts) {
    std::ranges::nth_element(weights, weights.begin() + kMaxAccounts, std::ranges::greater{});
    least = std::clamp(weights[kMaxAccounts] * (1 + kLeastWeight), least, best);
  }
  std::erase_if(accounts_, [&](const Account& each) { return each.weight < least; });
  for (Account& each : accounts_) {
    each.weight /= best;
  }
  const auto promise = [&](const Account& each) {
    const int walk = loom_ ? chebyshev(each.cell - *loom_) + (each.wheat == 0 && !each.lantern ? kTicksToFetch : 0) : 0;
    return each.weight * (each.followed ? kLoyalty : 1) / (kTicksToTest + walk);
  };
  std::iter_swap(accounts_.begin(), std::ranges::max_element(accounts_, {}, promise));
  for (Account& each : accounts_) {
    each.followed = &each == accounts_.data();
  }
}

// Branches that agree on the present become one account, with the past of the heavier.
void Belief::merge_branches() {
  const auto present = [](const Account& each) { return std::tuple(each.wheat, each.lantern, each.bumps); };
  accounts_.clear();
  std::vector<int> earlier;  // For each account, the one before it on the same cell.
  earlier.reserve(branches_.size());
  for (const Account& branch : branches_) {
    int twin = latest_on_[branch.cell];
    while (twin != kNobody && present(accounts_[twin]) != present(branch)) {
      twin = earlier[twin];
    }
    if (twin == kNobody) {
      earlier.push_back(std::exchange(latest_on_[branch.cell], static_cast<int16_t>(accounts_.size())));
      accounts_.push_back(branch);
    } else {
      const double both = accounts_[twin].weight + branch.weight;
      const bool followed = accounts_[twin].followed || branch.followed;
      if (branch.weight > accounts_[twin].weight) {
        accounts_[twin] = branch;
      }
      accounts_[twin].weight = both;
      accounts_[twin].followed = followed;
    }
  }
  for (const Account& each : accounts_) {
    latest_on_[each.cell] = kNobody;
  }
  branches_.clear();
}

// For a weave that no account foresaw.
void Belief::place_at_loom(Action sent) {
  Account account = accounts_.front();
  const Cell loom = std::ranges::min(looms_, {}, [&](Cell each) { return chebyshev(each - account.cell); });
  account.cell = loom + -kOffsets[sent % 8];
  account.notes_kept = 0;
  account.lantern = true;
  account.wheat = std::max(account.wheat, uint8_t{1}) - 1;
  keep(account, in_field(account.cell.x(), account.cell.y()) ? 1 : 0);
}

// Writes the best account's notes on the chart for good, and lets every account start afresh from there.
void Belief::commit() {
  hide_best();
  show_best(true);
  hidden_.clear();
  const Account& best = accounts_.front();
  for (const Note& note : std::span(best.notes).first(best.notes_kept)) {
    if (note.change == Change::kBumped || note.change == Change::kBumpedAgain) {
      chart_.raise_doubt(note.cell, note.change == Change::kBumped ? kDoubtOfOneBump : kDoubtOfMoreBumps);
    }
  }
  for (Account& account : accounts_) {
    account.notes_kept = 0;
  }
}

void Belief::show_best(bool for_good) {
  Board& board = chart_.board();
  const Account& best = accounts_.front();
  for (const Note& note : std::span(best.notes).first(best.notes_kept)) {
    hidden_.push_back({note.cell, board.terrain(note.cell), board.occupant(note.cell)});
    if (note.change == Change::kReaped) {
      board.set_terrain(note.cell, Terrain::kEmpty);
    } else if (note.change == Change::kCleared) {
      board.clear(note.cell);
    } else if (note.change == Change::kTaken) {
      board.put(note.cell, Occupant::lantern(team_of(slot_)));
    } else if (note.change == Change::kBumpedAgain && !for_good) {
      board.put(note.cell, Occupant::villager(slot_));
    }
  }
}

void Belief::hide_best() {
  for (; !hidden_.empty(); hidden_.pop_back()) {
    chart_.board().set_terrain(hidden_.back().cell, hidden_.back().terrain);
    chart_.board().put(hidden_.back().cell, hidden_.back().occupant);
  }
}

}  // namespace cogas::tribal_village
