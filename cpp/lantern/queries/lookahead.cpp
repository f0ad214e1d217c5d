#include "lantern/queries/lookahead.h"

#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

#include "grid/distance_field.h"
#include "lantern/queries/survey.h"

namespace cogas::lantern {
namespace {

constexpr int kSampleTicks = 3;  // A sweeping beam takes 7 ticks to cross a point.
constexpr int kLockOnSamples = kLockOnTicks / kSampleTicks;
constexpr unsigned kLongestWalk = 255;

// The cells that hold a pixel where the walls leave room for a cog. Crates can be pushed or skirted.
const grid::Costs& open_cells() {
  static const grid::Costs costs = [] {
    grid::Costs open({kRows, kCols});
    for (int y = 0; y < kHeight; ++y) {
      for (int x = 0; x < kWidth; ++x) {
        if (Room::for_cogs().at({x, y})) open[to_grid(cell_of({x, y}))] = 1;
      }
    }
    return open;
  }();
  return costs;
}

}  // namespace

World with_obstacle(const World& world, Point centre) {
  World changed = world;
  const auto& crates = changed.scene().crates();
  for (int index = 0; index < kCrates; ++index) {
    if (axis_dist(crates[index].centre, centre) < 2 * kCrateHalf)
      changed.place_crate(index, {centre, CrateState::kBroken});
  }
  const auto spare = std::ranges::min_element(
      crates, {}, [centre](const Crate& crate) { return std::pair(crate.solid(), -dist2(crate.centre, centre)); });
  changed.place_crate(static_cast<int>(spare - crates.begin()), {centre, CrateState::kLocked});
  return changed;
}

Quarry::Quarry(World world, std::vector<Place> places)
    : world_(std::move(world)), places_(std::move(places)), in_sight_(kCells) {
  if (size() > kMostPlaces) throw std::invalid_argument("at most " + std::to_string(kMostPlaces) + " places");
  walks_.resize(size() * kCells);
  const grid::Costs& open = open_cells();
  grid::DistanceField field(open.shape());
  std::vector<grid::Cell> goals;
  auto walk = walks_.begin();
  for (size_t index = 0; index < size(); ++index) {
    goals.assign(1, to_grid(cell_of(places_[index].pixel)));
    if (!places_[index].covered) {
      for_each_watcher(world_.scene(), places_[index].pixel, [&](Point cell) {
        in_sight_[index_of(cell)][index / kWordBits] |= std::uint64_t{1} << (index % kWordBits);
        if (!world_.scene().opaque(cell) && open[to_grid(cell)] != grid::kBlocked) goals.push_back(to_grid(cell));
      });
    }
    field.spread(open, goals);
    for (int row = 0; row < kRows; ++row) {
      walk = std::ranges::transform(field.distances().row(row), walk, [](int cells) {
               return static_cast<std::uint8_t>(std::min(static_cast<unsigned>(cells), kLongestWalk));
             }).out;
    }
  }
}

void Quarry::chase(int slot, Plan plan, std::span<Outcome> outcomes) const {
  World world = world_;
  std::vector<Lantern> track;
  track.reserve(plan.size() * kTurnTicks / kSampleTicks + 1);
  track.push_back(world.cog(slot).lantern());
  follow(world, slot, plan, kSampleTicks, [&](const Cog& cog) { track.push_back(cog.lantern()); });

  const Point end = track.back().pixel;
  for (size_t index = 0; index < size(); ++index) {
    const Place& place = places_[index];
    outcomes[index] = {kNever, cells_left(index, end), place.covered ? axis_dist(end, place.pixel) : 0};
    const auto meets = [&](Lantern at) { return Crate{place.pixel}.touches(at.pixel, world.rules().crate_body); };
    if (place.covered && std::ranges::any_of(track, meets)) creep_in(slot, plan, index, outcomes[index]);
  }
  search_open(track, outcomes);
}

// A beam that touches a hider follows it by reflex, so the place need only stay in sight until the lock-on is complete.
void Quarry::search_open(std::span<const Lantern> track, std::span<Outcome> outcomes) const {
  const auto in_sight = [&](size_t sample, size_t word) {
    return in_sight_[index_of(cell_of(track[std::min(sample, track.size() - 1)].pixel))][word];
  };
  for (size_t word = 0; word * kWordBits < size(); ++word) {
    std::uint64_t unfound = ~std::uint64_t{0};
    for (size_t sample = 0; sample < track.size(); ++sample) {
      std::uint64_t held = unfound & in_sight(sample, word) & in_sight(sample + kLockOnSamples / 2, word) &
                           in_sight(sample + kLockOnSamples, word);
      for (; held != 0; held &= held - 1) {
        const unsigned lowest = std::countr_zero(held);
        const size_t index = word * kWordBits + lowest;
        if (!track[sample].covers(places_[index].pixel)) continue;
        outcomes[index].found_after = static_cast<int>(sample) * kSampleTicks + kLockOnTicks;
        unfound &= ~(std::uint64_t{1} << lowest);
      }
    }
  }
}

// Under a crate, a hider is seen only from a neighbouring cell.
void Quarry::creep_in(int slot, Plan plan, size_t place, Outcome& outcome) const {
  const Point hider = places_[place].pixel;
  World world = with_obstacle(world_, hider);
  follow(world, slot, plan, kSampleTicks, [&](const Cog& cog) {
    if (outcome.found_after == kNever && axis_dist(cell_of(cog.pixel()), cell_of(hider)) <= 1) {
      outcome.found_after = world.tick() - world_.tick();
    }
  });
  outcome.cells_left = cells_left(place, world.cog(slot).pixel());
  outcome.gap = axis_dist(world.cog(slot).pixel(), hider);
}

int Quarry::cells_left(size_t place, Point pixel) const { return walks_[place * kCells + index_of(cell_of(pixel))]; }

}  // namespace cogas::lantern
