// Tries many plans for one cog, by the game's own controller and motion. Which plan to choose is up to the policy.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "grid/grid.h"
#include "lantern/world/world.h"

namespace cogas::lantern {

using Plan = std::span<const Order>;  // One order for each coming turn.

// Walks a cog through a plan while the others stand still. Calls visit(cog) after every `every` ticks.
template <class Visit>
void follow(World& world, int slot, Plan plan, int every, Visit visit) {
  for (const Order& order : plan) {
    world.give(slot, order);
    for (int tick = 0; tick < kTurnTicks; tick += every) {
      world.walk(slot, every);
      visit(world.cog(slot));
    }
  }
}

// The cost 1 for each cell that holds a pixel where the walls leave room for a cog.
const grid::Costs& open_cells();

// A copy of the world with a crate at `centre` that cannot be pushed, as with a hider under it. Crates in its way are
// taken away; if none is gone, the farthest is used.
World with_obstacle(const World& world, Point centre);

// The places where a seeker reckons that a hider may be: in the open, or covered by a crate.
class HidingPlaces {
 public:
  static constexpr int kMostPlaces = 256;
  static constexpr int kNever = -1;

  struct Place {
    Point pixel;
    bool covered;
  };

  // How a plan fares against a hider that stays at one place.
  struct Outcome {
    int reached_after = kNever;  // Ticks until the find, or for a covered place until the seeker meets its crate.
    int cells_left = 0;          // The walk from the plan's end to a cell that sees the place, or to a covered place.
    int overshoot = 0;           // Pixels from a crate that it meets to where that turn would have ended.
  };

  // Throws std::invalid_argument for more than kMostPlaces.
  HidingPlaces(World world, std::vector<Place> places);

  [[nodiscard]] size_t size() const { return places_.size(); }

  void search(int slot, Plan plan, std::span<Outcome> outcomes) const;  // One outcome for each place.

 private:
  static constexpr size_t kWordBits = 64;
  using Places = std::array<std::uint64_t, kMostPlaces / kWordBits>;  // A set.

  void search_open(std::span<const Lantern> track, std::span<Outcome> outcomes) const;
  void search_covered(std::span<const Lantern> track, std::span<Outcome> outcomes) const;
  [[nodiscard]] int cells_left(size_t place, Point pixel) const;

  World world_;
  std::vector<Place> places_;
  std::array<std::array<Places, kBands>, 2> crates_by_band_{};  // For each axis, the covered places near it.
  std::vector<Places> in_sight_;     // For each cell, the open places that a lantern there could light.
  std::vector<std::uint8_t> walks_;  // For each place, a map of Outcome::cells_left.
};

}  // namespace cogas::lantern
