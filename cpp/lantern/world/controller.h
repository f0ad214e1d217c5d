// Carries out one cog's orders, tick by tick. It finds no paths.
#pragma once
#include <cstdint>
#include <optional>

#include "lantern/world/order.h"

namespace cogas::lantern {

class World;

// Each second in which a cog strives in vain, it veers another eighth of a turn to the left.
class Detour {
 public:
  explicit Detour(Point start = {}) : milestone_(start) {}

  [[nodiscard]] int veer() const { return veer_; }  // In brads.
  [[nodiscard]] int next_review() const { return next_review_; }

  void review(int tick, Point pixel, bool striving);
  void restart(Point pixel, int eighths);  // As if it had stood here for a second, veering so far.
  void carry(Point by);                    // The cog has been put somewhere else, which is no progress of its own.

 private:
  int veer_ = 0;
  int next_review_ = kTicksPerSecond;
  Point milestone_;
};

// An order is taken apart once, into what leads the cog, what leads its lantern and which buttons it holds.
class Controller {
 public:
  Controller() = default;
  Controller(int slot, bool hides, Point start);

  void take(const Order& order);  // It must have been repaired.
  [[nodiscard]] Detour& detour() { return detour_; }
  void remember_sighting(Point hider) { sighting_ = hider; }

  // Takes in the world as a tick begins. It is needed only while it is `watchful`, or a hider is lit.
  void look(const World& world, Point pixel);
  [[nodiscard]] bool watchful() const { return lead_ > Lead::kNothing || gaze_ == Gaze::kListening; }

  // Must be called once in each tick in which the cog is live, except that `rest` may stand for a stretch of them.
  [[nodiscard]] Control next(int tick, Point pixel, int aim, bool any_lit);
  void rest(int until, Point pixel);

 private:
  enum class Lead : std::uint8_t { kTarget, kNothing, kPrey, kDanger, kCrateSide, kCrateBack };
  enum class Gaze : std::uint8_t { kAhead, kFrozen, kScanning, kListening };

  void go_to_crate(const World& world, Point pixel);
  void watch_cogs(const World& world, Point pixel);

  int slot_ = 0;
  bool hides_ = false;
  Lead lead_ = Lead::kNothing;
  Gaze gaze_ = Gaze::kAhead;
  std::uint8_t buttons_ = 0;
  std::uint8_t buttons_at_crate_ = 0;
  int crate_ = kNone;
  Point target_;
  std::optional<Point> sighting_;  // Where this seeker last lit a hider.
  Detour detour_;

  Point destination_;
  std::uint8_t held_ = 0;  // Buttons.
  int cue_ = kNone;        // The bearing of what distracts a seeker's lantern.
};

// Full thrust along each bearing.
inline constexpr auto kThrust = [] {
  std::array<Control, kFullTurn> thrust;
  for (int angle = 0; angle < kFullTurn; ++angle) {
    const Point move = kUnit[angle] * kFullMove / kUnitLength;
    thrust[angle] = {static_cast<std::int8_t>(move.x), static_cast<std::int8_t>(-move.y)};
  }
  return thrust;
}();

// It is here, and is handed what it reads in every tick, so that the world's loop can inline it.
COGAS_INLINE Control Controller::next(int tick, Point pixel, int aim, bool any_lit) {
  constexpr int kCoastingRadius = 8;
  constexpr int kSwivelSpeed = 5;  // Brads in a tick.
  constexpr unsigned kSwing = 48;  // Ticks of a scanning lantern in one direction.
  constexpr int kLagPerSlot = 16;

  const Point way = lead_ == Lead::kNothing ? Point{} : destination_ - pixel;
  const int course = bearing(way);
  const bool arrived = dist2(way, {}) <= squared(kCoastingRadius);
  Control control = arrived ? Control{} : kThrust[wrapped(course + detour_.veer())];
  control.action = held_;

  int turn = 0;
  if (gaze_ == Gaze::kScanning && !any_lit) {
    turn = (tick + kLagPerSlot * slot_ + kSwing / 2) % (2 * kSwing) < kSwing ? kSwivelSpeed : -kSwivelSpeed;
  } else if (gaze_ != Gaze::kFrozen) {
    const bool distracted = cue_ != kNone && (any_lit || gaze_ == Gaze::kListening);
    turn = std::min(std::max(turn_between(aim, distracted ? cue_ : course), -kSwivelSpeed), kSwivelSpeed);
  }
  control.aim_turn = static_cast<std::int8_t>(turn);
  if (tick >= detour_.next_review()) detour_.review(tick, pixel, !arrived);
  return control;
}

}  // namespace cogas::lantern
