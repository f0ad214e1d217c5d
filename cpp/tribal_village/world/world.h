// A bit-exact copy of the rules of Tribal Village 0.1.30 (Metta-AI/coworld-tribal-village).
#pragma once
#include <span>
#include <string>
#include <vector>

#include "tribal_village/world/board.h"
#include "tribal_village/world/things.h"
#include "tribal_village/world/tints.h"

namespace cogas::tribal_village {

// Returns `value`. Throws std::invalid_argument, naming it, if it is out of range.
int within(const std::string& name, int64_t value, int low, int high);

// One game. A copy is independent and takes a few microseconds. Not for two threads at once, even when const.
class World {
 public:
  // Throws std::invalid_argument for a value that the game does not allow.
  World(int64_t seed, int teams, int max_ticks);

  // Plays one tick. Throws std::invalid_argument unless there is one action for each villager and the game is not over.
  void step(std::span<const Action> actions);

  [[nodiscard]] int seed() const { return seed_; }
  [[nodiscard]] int teams() const { return teams_; }
  [[nodiscard]] int agents() const { return teams_ * kTeamSize; }
  [[nodiscard]] int max_ticks() const { return max_ticks_; }
  [[nodiscard]] int tick() const { return tick_; }  // Ticks played so far.
  [[nodiscard]] bool over() const { return tick_ >= max_ticks_ || dead_ == agents(); }

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const Things& things() const { return things_; }
  [[nodiscard]] Kind kind_at(Cell cell) const;
  // These two play the cell's history, unless the answer is plain or was worked out a short while ago.
  [[nodiscard]] bool frozen(Cell cell) const { return tints_.may_freeze(cell) && is_frozen(colour(cell)); }
  [[nodiscard]] Colour colour(Cell cell) const {
    return board_.terrain(cell) == Terrain::kWater ? kGroundColour : tints_.colour(cell);
  }
  void expect_many_colours() const { tints_.expect_many(); }

  [[nodiscard]] std::span<const Villager> villagers() const { return std::span(villagers_).first(agents()); }
  [[nodiscard]] std::span<const float> rewards() const { return std::span(rewards_).first(agents()); }  // Last tick's.
  [[nodiscard]] std::span<const double> scores() const { return std::span(scores_).first(agents()); }
  [[nodiscard]] int lanterns(int team) const { return lanterns_[team]; }

  // Each team's kHouseBuildings, then the converters and mines.
  [[nodiscard]] std::span<const Building> buildings() const { return buildings_; }
  [[nodiscard]] const Building& house_building(int team, Kind kind) const {
    return buildings_[house_index(team, kind)];
  }
  // How many ticks must pass before the one in which the building can be used.
  [[nodiscard]] int cooldown(const Building& building) const { return std::max(0, building.ready_at - tick_ - 1); }

 private:
  static constexpr int house_index(int team, Kind kind) {
    const auto place = std::ranges::find(kHouseBuildings, kind) - kHouseBuildings.begin();
    return static_cast<int>(team * kHouseBuildings.size() + place);
  }
  Building& assembler(int team) { return buildings_[house_index(team, Kind::kAssembler)]; }

  // settlement.cpp
  void settle();
  void build_village(int team, Cell centre, Random& random);
  void add_building(Kind kind, Cell cell);
  void add_spawner(Cell cell, Random& random);

  // actions.cpp. Each action returns whether it was carried out.
  void act(std::span<const Action> actions);
  bool carry_out(int slot, Action chosen);
  bool move(int slot, Direction direction);
  bool push_lantern(Cell from, Direction direction);
  bool attack(int slot, Direction direction);
  bool strike(int slot, Cell cell);
  bool use(int slot, Cell cell);
  bool use_ground(Villager& user, Cell cell);
  bool use_building(int slot, Building& building);
  bool swap(Villager& actor);
  bool give(Villager& giver, Cell cell);
  bool plant(int slot, Cell cell);
  bool sow(Villager& sower, int argument);
  Villager* available_villager(Cell cell);

  // tumors.cpp
  void add_tumor(Cell cell);
  void remove_thing(int index);
  void grow_tumors(Random& random);
  void spawn(int index, Random& random);
  bool branch(int index, Random& random);
  void hurt_neighbours(Random& random);
  bool kills_neighbour(Cell tumor, Random& random);

  // world.cpp
  bool wound(int slot, Villager* attacker);
  void keep_up();
  void respawn();
  void pay();

  int seed_;
  int teams_;
  int max_ticks_;
  int tick_ = 0;
  int dead_ = 0;
  std::array<Villager, kMaxVillagers> villagers_;
  std::array<float, kMaxVillagers> rewards_{};
  std::array<double, kMaxVillagers> scores_{};
  std::array<int, kMaxTeams> lanterns_{};
  std::vector<Building> buildings_;
  Board board_;
  Things things_;
  Tints tints_;

  // Used within a tick and kept for their memory.
  std::vector<Cell> births_;
  std::vector<int> touching_;
};

}  // namespace cogas::tribal_village
