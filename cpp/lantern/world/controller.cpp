#include "lantern/world/controller.h"

#include <limits>
#include <ranges>

#include "lantern/world/world.h"

namespace cogas::lantern {
namespace {

constexpr int kLeastProgress = 6;  // Pixels in a second.

// The pixel of the nearest item that is `wanted`, the first on a tie.
template <class Items, class Wanted, class PixelOf>
std::optional<Point> closest(Point from, const Items& items, Wanted wanted, PixelOf pixel_of) {
  std::optional<Point> best;
  int best_range2 = std::numeric_limits<int>::max();
  for (const auto& item : items) {
    const int range2 = dist2(from, pixel_of(item));
    if (range2 >= best_range2 || !wanted(item)) continue;
    best = pixel_of(item);
    best_range2 = range2;
  }
  return best;
}

template <class Wanted>
std::optional<Point> closest_cog(const World& world, Point from, std::array<int, kTeamSize> slots, Wanted wanted) {
  // Nearest first, because it may be costly to ask whether one is wanted.
  std::array<unsigned, kTeamSize> ranks{};
  for (int index = 0; index < kTeamSize; ++index) {
    ranks[index] = dist2(from, world.cog(slots[index]).pixel()) * kSeats + slots[index];
  }
  for (const int first : {0, 1, 0}) {
    const unsigned least = std::min(ranks[first], ranks[first + 1]);
    ranks[first + 1] += ranks[first] - least;
    ranks[first] = least;
  }
  for (const unsigned rank : ranks) {
    if (const int slot = static_cast<int>(rank % kSeats); wanted(slot)) return world.cog(slot).pixel();
  }
  return std::nullopt;
}

std::optional<Point> prey(const World& world, Point seeker) {
  return closest_cog(world, seeker, world.hiders(), [&](int hider) { return world.lit(hider); });
}

// A seeker in sight, or else one whose beam is near, or else a breaking crate, or else the middle of the floor.
Point danger(const World& world, int hider) {
  const Point here = world.cog(hider).pixel();
  const auto seen = [&](int seeker) {
    const Point there = world.cog(seeker).pixel();
    return dist2(here, there) <= squared(kHiderSightRange) && world.scene().sight(here, there);
  };
  const auto glimpsed = [&](int seeker) { return world.beam_near(hider, seeker); };
  if (const auto seeker = closest_cog(world, here, world.seekers(), seen)) return *seeker;
  if (const auto seeker = closest_cog(world, here, world.seekers(), glimpsed)) return *seeker;
  const auto crash = [](const Sound& sound) { return sound.noise == Noise::kBreak; };
  return closest(here, world.sounds(), crash, [](const Sound& sound) { return sound.pixel; }).value_or(kCentre);
}

// The newest sound within earshot. Sounds are listed oldest first, and of those of one tick the first counts.
std::optional<Point> latest_sound(const World& world, Point ear) {
  const Sound* latest = nullptr;
  for (const Sound& sound : std::views::reverse(world.sounds())) {
    if (latest != nullptr && sound.born < latest->born) break;
    if (sound.audible_at(ear)) latest = &sound;
  }
  return latest == nullptr ? std::nullopt : std::optional(latest->pixel);
}

// Where a cog stands to lock or pry: against the side whose line, however far it is drawn on, passes nearest.
Point workplace(Point pixel, Point crate, int body) {
  const Point offset = pixel - crate;
  const Axis axis = std::abs(std::abs(offset.x) - kCrateHalf) <= std::abs(std::abs(offset.y) - kCrateHalf) ? kX : kY;
  return inset(crate.moved(axis, (offset[axis] > 0 ? 1 : -1) * (kCrateHalf + 1 + body)), 1);
}

// The next place to make for, for a cog that is to push a crate: its flank, then its back, then the target itself.
Point pushing_place(Point pixel, Point crate, Point target, int body) {
  constexpr int kBackGap = 27;
  constexpr int kFlankGap = 36;
  constexpr int kLinedUp = 10;
  if (target == crate) return target;
  const Axis line = main_axis(target - crate);
  const int forward = sign(target[line] - crate[line]);
  const Point back = crate.moved(line, -forward * (kBackGap + body));
  if ((pixel[line] - crate[line]) * forward >= 0) {
    const int flank = pixel[across(line)] < crate[across(line)] ? -1 : 1;
    return inset(back.moved(across(line), flank * (kFlankGap + body)), 1);
  }
  return within_dist(pixel, back, kLinedUp) ? target : inset(back, 1);
}

}  // namespace

void Detour::review(int tick, Point pixel, bool striving) {
  const bool stuck = striving && within_dist(milestone_, pixel, kLeastProgress - 1);
  veer_ = stuck ? wrapped(veer_ + kFullTurn / 8) : 0;
  milestone_ = pixel;
  next_review_ = tick + kTicksPerSecond;
}

void Detour::restart(Point pixel, int eighths) {
  milestone_ = pixel;
  veer_ = wrapped(eighths * (kFullTurn / 8));
}

void Detour::carry(Point by) { milestone_ = inset(milestone_ + by); }

Controller::Controller(int slot, bool hides, Point start) : slot_(slot), hides_(hides), detour_(start) {}

void Controller::take(const Order& order) {
  destination_ = target_ = order.target;
  crate_ = order.crate;
  held_ = buttons_ = buttons_at_crate_ = order.crawl ? Control::kCrawl : 0;
  switch (order.intent) {
    case Intent::kWait:
      lead_ = Lead::kNothing;
      break;
    case Intent::kChase:
      lead_ = Lead::kPrey;
      break;
    case Intent::kFlee:
      lead_ = Lead::kDanger;
      break;
    case Intent::kLock:
    case Intent::kPry:
      lead_ = Lead::kCrateSide;
      buttons_at_crate_ |= order.intent == Intent::kLock ? Control::kLock : Control::kPry;
      break;
    case Intent::kPush:
      lead_ = Lead::kCrateBack;
      buttons_at_crate_ = 0;  // A crawling cog could not push.
      break;
    default:
      lead_ = Lead::kTarget;
  }
  constexpr std::array kGazeByAim{Gaze::kAhead, Gaze::kScanning, Gaze::kFrozen, Gaze::kListening};
  gaze_ = hides_ ? Gaze::kAhead : kGazeByAim[static_cast<int>(order.aim)];
}

void Controller::rest(int until, Point pixel) {
  while (detour_.next_review() < until) detour_.review(detour_.next_review(), pixel, false);
}

void Controller::look(const World& world, Point pixel) {
  if (lead_ == Lead::kCrateSide || lead_ == Lead::kCrateBack) {
    go_to_crate(world, pixel);
    if (!world.any_lit() && gaze_ != Gaze::kListening) return;
  }
  watch_cogs(world, pixel);
}

void Controller::go_to_crate(const World& world, Point pixel) {
  const Crate& crate = world.scene().crates()[crate_];
  const bool at_crate = crate.in_reach(pixel);
  held_ = at_crate ? buttons_at_crate_ : buttons_;
  if (lead_ == Lead::kCrateBack) {
    destination_ = pushing_place(pixel, crate.centre, target_, world.rules().crate_body);
  } else {
    destination_ = at_crate ? pixel : workplace(pixel, crate.centre, world.rules().crate_body);
  }
}

void Controller::watch_cogs(const World& world, Point pixel) {
  constexpr int kFlight = 200;
  if (lead_ == Lead::kDanger) {
    const Point from = danger(world, slot_);
    destination_ = from == pixel ? target_ : inset(pixel + (pixel - from) * kFlight / dist(pixel, from), 1);
  }
  if (hides_) return;  // Only a seeker's lantern is led by anything but its course.
  const auto lit = world.any_lit() ? prey(world, pixel) : std::nullopt;
  if (lead_ == Lead::kPrey) destination_ = lit.value_or(sighting_.value_or(target_));
  const auto spot = lit ? lit : latest_sound(world, pixel);
  cue_ = spot ? bearing(*spot - pixel) : kNone;
}

}  // namespace cogas::lantern
