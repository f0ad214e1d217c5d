// The game's fixed controller, which turns a cog's order into its control for one tick. It finds no paths.
#include "lantern/world/world.h"

namespace cogas::lantern {
namespace {

constexpr int kArrived = 8;  // A cog this near to its goal coasts.
constexpr int kStuck = 6;    // A cog that covers less in a second steers an eighth of a turn further round.
constexpr int kTwists = 8;
constexpr int kFleeDistance = 200;
constexpr int kSweepPeriod = 96;
constexpr int kSweepLag = 16;  // Ticks between the sweeps of neighbouring slots.

constexpr auto kMoves = [] {
  std::array<Control, kFullTurn> moves;
  std::ranges::transform(kUnit, moves.begin(), [](Point unit) {
    const Point move = unit * kFullMove / kUnitLength;
    return Control{static_cast<std::int8_t>(move.x), static_cast<std::int8_t>(-move.y)};
  });
  return moves;
}();

// Keeps the nearest of the points that it is offered, the first on a tie.
class Nearest {
 public:
  explicit Nearest(Point origin) : origin_(origin) {}

  void offer(Point point) {
    if (!point_ || dist2(origin_, point) < dist2(origin_, *point_)) point_ = point;
  }
  [[nodiscard]] std::optional<Point> point() const { return point_; }

 private:
  Point origin_;
  std::optional<Point> point_;
};

// Beside the crate, on the side whose line is nearest.
Point approach_point(Point pixel, Point centre, int body) {
  const auto to_side = [&](Axis axis, int side) { return std::abs(pixel[axis] - centre[axis] - side * kCrateHalf); };
  const auto nearer_side = [&](Axis axis) { return to_side(axis, -1) <= to_side(axis, 1) ? -1 : 1; };
  const Axis axis = to_side(kX, nearer_side(kX)) <= to_side(kY, nearer_side(kY)) ? kX : kY;
  return inset(centre.moved(axis, nearer_side(axis) * (kCrateHalf + 1 + body)), 1);
}

// Round the crate, then behind it, then through it towards the target.
Point push_point(Point pixel, Point centre, Point target, int body) {
  constexpr int kStanceGap = 27;
  constexpr int kInStance = 10;
  constexpr int kDetour = 36;
  const Axis axis = main_axis(target - centre);
  const int direction = sign(target[axis] - centre[axis]);
  if (direction == 0) return target;
  const Point stance = centre.moved(axis, -direction * (kStanceGap + body));
  if (sign(pixel[axis] - centre[axis]) == -direction)
    return dist(pixel, stance) <= kInStance ? target : inset(stance, 1);
  const int side = pixel[across(axis)] < centre[across(axis)] ? -1 : 1;
  return inset(stance.moved(across(axis), side * (kDetour + body)), 1);
}

}  // namespace

Order World::give(int slot, Order order) {
  if (order.intent == Intent::kPush || order.intent == Intent::kLock || order.intent == Intent::kPry) {
    const CrateState needed = order.intent == Intent::kPry ? CrateState::kLocked : CrateState::kLoose;
    if (order.crate == kNone || scene_.crates()[order.crate].state != needed) {
      order.crate = nearest_crate(cogs_[slot].pixel(), needed);
    }
    if (order.crate == kNone) order.intent = hides(slot) ? Intent::kHide : Intent::kSweep;
  } else {
    order.crate = kNone;
  }
  return cogs_[slot].order = order;
}

void World::twist(int slot) { cogs_[slot].unstick_rotation = (cogs_[slot].unstick_rotation + 1) % kTwists; }

// The control is filled in place, which spares the processor from reading four bytes back as one word.
void World::steer(int slot, Control& control) {
  Cog& cog = cogs_[slot];
  const Order& order = cog.order;
  const Point pixel = cog.pixel();
  const Point goal = goal_of(slot);
  const int to_goal = bearing(goal - pixel);
  const bool moving = dist2(pixel, goal) > squared(kArrived);

  if (moving) {
    const Control& move = kMoves[wrapped(to_goal + cog.unstick_rotation * (kFullTurn / kTwists))];
    control.move_x = move.move_x;
    control.move_y = move.move_y;
  }
  if (tick_ - cog.unstick_tick >= kTicksPerSecond) {
    cog.unstick_rotation =
        moving && dist(cog.unstick_anchor, pixel) < kStuck ? (cog.unstick_rotation + 1) % kTwists : 0;
    cog.unstick_anchor = pixel;
    cog.unstick_tick = tick_;
  }
  control.aim_turn = static_cast<std::int8_t>(aim_turn(slot, to_goal));

  const bool at_crate = order.crate != kNone && scene_.crates()[order.crate].gap2(pixel) <= kReach2;
  if (at_crate && order.intent == Intent::kLock) control.action |= Control::kLock;
  if (at_crate && order.intent == Intent::kPry) control.action |= Control::kPry;
  if (order.crawl && hides(slot) && (!at_crate || order.intent != Intent::kPush)) control.action |= Control::kCrawl;
}

inline Point World::goal_of(int slot) const {
  const Cog& cog = cogs_[slot];
  const Point pixel = cog.pixel();
  switch (cog.order.intent) {
    case Intent::kWait:
      return pixel;
    case Intent::kChase:
      return nearest_lit_hider(pixel).value_or(cog.last_lit.value_or(cog.order.target));
    case Intent::kFlee: {
      const Point threat = threat_to(slot);
      if (threat == pixel) return cog.order.target;
      return inset(pixel + (pixel - threat) * kFleeDistance / dist(pixel, threat), 1);
    }
    case Intent::kLock:
    case Intent::kPry: {
      const Crate& crate = scene_.crates()[cog.order.crate];
      return crate.gap2(pixel) <= kReach2 ? pixel : approach_point(pixel, crate.centre, rules_.crate_body);
    }
    case Intent::kPush:
      return push_point(pixel, scene_.crates()[cog.order.crate].centre, cog.order.target, rules_.crate_body);
    default:
      return cog.order.target;
  }
}

Point World::threat_to(int hider) const {
  const Point pixel = cogs_[hider].pixel();
  Nearest threat(pixel);
  for (const int seeker : seekers()) {
    const Point other = cogs_[seeker].pixel();
    if (dist2(pixel, other) <= squared(kHiderSightRange) && scene_.sight(pixel, other)) threat.offer(other);
  }
  if (!threat.point()) {
    for (const int seeker : seekers()) {
      if (beam_near(hider, seeker)) threat.offer(cogs_[seeker].pixel());
    }
  }
  if (!threat.point()) {
    for (const Sound& sound : sounds_) {
      if (sound.noise == Noise::kBreak) threat.offer(sound.pixel);
    }
  }
  return threat.point().value_or(kCentre);
}

inline std::optional<Point> World::nearest_lit_hider(Point pixel) const {
  Nearest nearest(pixel);
  for (const int hider : hiders()) {
    if (cogs_[hider].lit) nearest.offer(cogs_[hider].pixel());
  }
  return nearest.point();
}

inline int World::aim_turn(int slot, int to_goal) const {
  const Cog& cog = cogs_[slot];
  const Point pixel = cog.pixel();
  const auto turn_to = [&cog](int angle) { return std::clamp(turn_between(cog.aim, angle), -kMostTurn, kMostTurn); };
  if (hides(slot)) return turn_to(to_goal);
  if (cog.order.aim == Aim::kHold) return 0;
  if (const auto hider = nearest_lit_hider(pixel)) return turn_to(bearing(*hider - pixel));
  if (cog.order.aim == Aim::kSweep) {
    const int phase = (tick_ + kSweepLag * slot) % kSweepPeriod;
    return phase >= kSweepPeriod / 4 && phase < 3 * kSweepPeriod / 4 ? -kMostTurn : kMostTurn;
  }
  if (cog.order.aim == Aim::kTrack) {
    const Sound* newest = nullptr;
    for (const Sound& sound : sounds_) {
      if (sound.audible_at(pixel) && (newest == nullptr || sound.born > newest->born)) newest = &sound;
    }
    if (newest != nullptr) return turn_to(bearing(newest->pixel - pixel));
  }
  return turn_to(to_goal);
}

}  // namespace cogas::lantern
