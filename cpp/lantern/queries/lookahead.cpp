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

}  // namespace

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

HidingPlaces::HidingPlaces(World world, std::vector<Place> places)
    : world_(std::move(world)), places_(std::move(places)), in_sight_(kCells) {
  if (size() > kMostPlaces) throw std::invalid_argument("at most " + std::to_string(kMostPlaces) + " places");
  walks_.resize(size() * kCells);
  const grid::Costs& open = open_cells();
  grid::DistanceField field(open.shape());
  std::vector<grid::Cell> goals;
  auto walk = walks_.begin();
  for (size_t index = 0; index < size(); ++index) {
    goals.assign(1, to_grid(cell_of(places_[index].pixel)));
    if (places_[index].covered) {
      for (const Axis axis : {kX, kY}) {  // The bands in which a cog is sure to touch the crate.
        const int middle = places_[index].pixel[axis];
        for (unsigned band = band_of(std::max(middle - kCrateHalf, 0)); band <= band_of(middle + kCrateHalf); ++band) {
          crates_by_band_[axis][band][index / kWordBits] |= std::uint64_t{1} << (index % kWordBits);
        }
      }
    } else {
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

void HidingPlaces::search(int slot, Plan plan, std::span<Outcome> outcomes) const {
  World world = world_;
  std::vector<Lantern> track;
  track.reserve(plan.size() * kTurnTicks / kSampleTicks + 1);
  track.push_back(world.cog(slot).lantern());
  follow(world, slot, plan, kSampleTicks, [&](const Cog& cog) { track.push_back(cog.lantern()); });

  for (size_t index = 0; index < size(); ++index) outcomes[index] = {kNever, cells_left(index, track.back().pixel), 0};
  search_covered(track, outcomes);
  search_open(track, outcomes);
}

// A beam that touches a hider follows it by reflex, so the place need only stay in sight until the lock-on is complete.
void HidingPlaces::search_open(std::span<const Lantern> track, std::span<Outcome> outcomes) const {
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
        outcomes[index].reached_after = static_cast<int>(sample) * kSampleTicks + kLockOnTicks;
        unfound &= ~(std::uint64_t{1} << lowest);
      }
    }
  }
}

void HidingPlaces::search_covered(std::span<const Lantern> track, std::span<Outcome> outcomes) const {
  constexpr size_t kTurnSamples = kTurnTicks / kSampleTicks;
  for (size_t word = 0; word * kWordBits < size(); ++word) {
    std::uint64_t unmet = ~std::uint64_t{0};
    for (size_t sample = 1; sample < track.size(); ++sample) {
      const Point pixel = track[sample].pixel;
      std::uint64_t met =
          unmet & crates_by_band_[kX][band_of(pixel.x)][word] & crates_by_band_[kY][band_of(pixel.y)][word];
      unmet &= ~met;
      for (; met != 0; met &= met - 1) {
        const size_t index = word * kWordBits + std::countr_zero(met);
        const Point turn_end = track[((sample - 1) / kTurnSamples + 1) * kTurnSamples].pixel;
        outcomes[index].reached_after = static_cast<int>(sample) * kSampleTicks - 1;
        outcomes[index].overshoot = axis_dist(turn_end, places_[index].pixel);
      }
    }
  }
}

int HidingPlaces::cells_left(size_t place, Point pixel) const {
  return walks_[place * kCells + index_of(cell_of(pixel))];
}

}  // namespace cogas::lantern
