#include "lantern/world/world.h"

#include <bit>
#include <utility>

namespace cogas::lantern {
namespace {

constexpr std::uint64_t kMultiplier = 6364136223846793005U;
constexpr std::uint64_t kIncrement = 1442695040888963408U;

constexpr int kHiderSpeed = 704;  // Sub-pixels a tick, on each axis.
constexpr int kSeekerSpeed = 768;
constexpr int kCrawlPercent = 40;
constexpr int kAcceleration = 76;
constexpr int kFriction = 144;  // Of 256.
constexpr int kStill = 8;       // Any slower is standing.
constexpr int kBouncePercent = 40;
constexpr int kHiderPush = 6;  // Pixels a tick.
constexpr int kSeekerPush = 4;
constexpr int kPushSoundTicks = 12;
constexpr int kLockTicks = 24;
constexpr int kPryTicks = 72;
constexpr int kTagRange = 24;
constexpr int kCaughtSpacing = 24;

int accelerated(int velocity, int move, int acceleration, int top_speed) {
  const int slowed = velocity * kFriction / 256;
  const int coasting = std::abs(slowed) < kStill ? 0 : slowed;
  return std::clamp(move != 0 ? velocity + move * acceleration / kFullMove : coasting, -top_speed, top_speed);
}

bool overlap(const Cog& a, const Cog& b) {
  const Point offset = a.pixel() - b.pixel() + Point{2 * kWallBody, 2 * kWallBody};
  return std::max<unsigned>(offset.x, offset.y) <= 4 * kWallBody;
}

// Calls work(index) for each set bit, lowest first.
template <class Work>
void for_each_bit(unsigned bits, Work work) {
  for (; bits != 0; bits &= bits - 1) work(std::countr_zero(bits));
}

}  // namespace

std::uint64_t seeded(std::uint64_t seed) { return (kIncrement + seed) * kMultiplier + kIncrement; }

std::uint32_t draw(std::uint64_t& state) {
  const std::uint64_t old = state;
  state = old * kMultiplier + kIncrement;
  return std::rotr(static_cast<std::uint32_t>(((old >> 18U) ^ old) >> 27U), static_cast<int>(old >> 59U));
}

World::World(Rules rules, std::optional<std::uint64_t> seed) : rules_(rules) {
  if (seed) random_state_ = seeded(*seed);
  start_half(0);
}

void World::start_half(int first_hider) {
  first_hider_ = first_hider;
  for (int slot = 0; slot < kSeats; ++slot) {
    Cog& cog = cogs_[slot] = {};
    cog.unstick_anchor = (hides(slot) ? kHiderSpawns : kSeekerSpawns)[slot / 2];
    cog.position = cog.unstick_anchor * kSubPixels;
    cog.aim = hides(slot) ? 3 * kQuarterTurn : kQuarterTurn;
  }
  scene_ = {};
  last_push_.fill(-kPushSoundTicks);
  sounds_.clear();
}

void World::run(int ticks, Journal* journal) {
  for (; ticks > 0 && !done(); --ticks) {
    Controls controls;
    for (int slot = 0; slot < kSeats; ++slot) {
      if (live(slot)) steer(slot, controls[slot]);
    }
    step(controls, journal);
  }
}

void World::replay(std::span<const Control> controls, Journal* journal) {
  for (; controls.size() >= kSeats && !done(); controls = controls.subspan(kSeats)) {
    Controls now;
    std::copy_n(controls.begin(), kSeats, now.begin());
    step(now, journal);
  }
}

void World::walk(int slot) {
  Control control;
  steer(slot, control);
  move(slot, control);
  meet_crates(bit(slot), nullptr);
  work(slot, control, nullptr);
  ++tick_;
}

void World::step(const Controls& controls, Journal* journal) {
  if (journal != nullptr) journal->controls.insert(journal->controls.end(), controls.begin(), controls.end());
  unsigned live_slots = 0;
  for (int slot = 0; slot < kSeats; ++slot) {
    if (live(slot)) {
      live_slots |= bit(slot);
      move(slot, controls[slot]);
    } else {
      cogs_[slot].velocity = {};
      cogs_[slot].crawling = false;
    }
  }
  if (crowded()) {
    for (int a = 0; a < kSeats; ++a) {
      for (int b = a + 1; b < kSeats; ++b) separate(cogs_[a], cogs_[b]);
    }
  }
  meet_crates(live_slots, journal);
  for_each_bit(live_slots, [&](int slot) { work(slot, controls[slot], journal); });
  for_each_bit(live_slots, [&](int slot) { tread(slot, journal); });
  if (hunting()) {
    for (const int hider : hiders()) search_for(hider, journal);
  }
  while (!sounds_.empty() && tick_ - sounds_.front().born >= kTicksPerSecond) sounds_.erase(sounds_.begin());

  ++tick_;
  if (tick_ == half_ticks()) {
    start_half(1);
  } else if (tick_ == hunt_start()) {
    scene_.open_door();
    relight();
  }
}

void World::move(int slot, const Control& control) {
  Cog& cog = cogs_[slot];
  cog.crawling = control.has(Control::kCrawl);
  cog.aim = wrapped(cog.aim + control.aim_turn);
  const int running = hides(slot) ? kHiderSpeed : kSeekerSpeed;
  const int top_speed = cog.crawling ? running * kCrawlPercent / 100 : running;
  const int acceleration = cog.crawling ? kAcceleration / 2 : kAcceleration;
  const Point velocity{accelerated(cog.velocity.x, control.move_x, acceleration, top_speed),
                       accelerated(cog.velocity.y, control.move_y, acceleration, top_speed)};
  const Point start = cog.position;
  cog.velocity = velocity;
  cog.travel = velocity;
  static_assert(kSeekerSpeed <= Room::kLeeway * kSubPixels);
  if (room_->all_round(pixel_of(start)) || velocity == Point{}) {
    cog.position = start + velocity;
    return;
  }
  slide<kX>(cog);
  slide<kY>(cog);
  cog.travel = cog.position - start;
}

// Spends one axis's velocity a pixel at a time, slipping round a corner that sticks out by 3 px or less.
template <Axis kAxis>
void World::slide(Cog& cog) const {
  // Walls are thicker than a tick's travel, so free ends of a line have only free pixels between them.
  if (const Point end = cog.position.moved(kAxis, cog.velocity[kAxis]);
      room_->at(pixel_of(end)) && room_->at(cog.pixel())) {
    cog.position = end;
    return;
  }
  for (int left = cog.velocity[kAxis]; left != 0;) {
    const int bite = std::clamp(left, -kSubPixels, kSubPixels);
    left -= bite;
    Point next = cog.position.moved(kAxis, bite);
    const Point pixel = pixel_of(next);
    if (!room_->at(pixel)) {
      constexpr std::array kSlips{1, -1, 2, -2, 3, -3};
      const auto slip = std::ranges::find_if(kSlips, [&](int by) { return room_->at(pixel.moved(across(kAxis), by)); });
      if (slip == kSlips.end()) {
        cog.velocity[kAxis] = 0;
        return;
      }
      next[across(kAxis)] = (pixel[across(kAxis)] + *slip) * kSubPixels;
    }
    cog.position = next;
  }
}

// Whether any two cogs overlap. It has no branch, because they seldom do.
bool World::crowded() const {
  unsigned pairs = 0;
  for (int a = 0; a < kSeats; ++a) {
    for (int b = a + 1; b < kSeats; ++b) pairs += overlap(cogs_[a], cogs_[b]) ? 1 : 0;
  }
  return pairs != 0;
}

void World::separate(Cog& a, Cog& b) const {
  if (!overlap(a, b)) return;
  const Point apart = a.position - b.position;
  const Axis axis = main_axis(apart);
  const int depth = (2 * kWallBody + 1) * kSubPixels - std::abs(apart[axis]);
  const int shift = (depth + 1) / 2 * (apart[axis] < 0 ? -1 : 1);
  const int swap = (a.velocity[axis] - b.velocity[axis]) * kBouncePercent / 100;
  const auto nudge = [&](Cog& cog, int direction) {
    const Point next = cog.position.moved(axis, direction * shift);
    if (!room_->at(pixel_of(next))) return;
    cog.position = next;
    cog.velocity[axis] -= direction * swap;
  };
  nudge(a, 1);
  nudge(b, -1);
}

inline void World::meet_crates(unsigned slots, Journal* journal) {
  for (int index = 0; index < kCrates; ++index) {
    unsigned nearby = 0;  // Found afresh for each crate, because the last one may have thrown a cog back.
    for_each_bit(slots, [&](int slot) { nearby |= scene_.crates_near(cogs_[slot].pixel()); });
    nearby &= ~(bit(index) - 1);
    if (nearby == 0) return;
    index = std::countr_zero(nearby);
    for_each_bit(slots, [&](int slot) {
      const Crate& crate = scene_.crates()[index];
      if (crate.touches(cogs_[slot].pixel(), rules_.crate_body)) shove(slot, index, journal);
    });
  }
}

void World::shove(int slot, int index, Journal* journal) {
  Cog& cog = cogs_[slot];
  const Crate crate = scene_.crates()[index];
  const Axis axis = main_axis(cog.travel);
  const int travel = cog.travel[axis];
  const Point centre = crate.centre.moved(axis, sign(travel) * (hides(slot) ? kHiderPush : kSeekerPush));
  if (crate.state != CrateState::kLoose || cog.crawling || travel == 0 || !crate_can_move(index, centre, slot)) {
    cog.position[axis] -= travel;
    cog.velocity[axis] = 0;
    return;
  }
  scene_.set_crate(index, {centre});
  if (tick_ - last_push_[index] < kPushSoundTicks) return;
  last_push_[index] = tick_;
  ++tallies_[slot].pushes;
  note(journal, Event::kPush, slot, index, centre, crate.centre);
  make_sound(Noise::kPush, centre, journal);
}

bool World::crate_can_move(int index, Point centre, int pusher) const {
  if (!Room::for_crates().at(centre)) return false;
  for (int other = 0; other < kCrates; ++other) {
    const Crate& crate = scene_.crates()[other];
    if (other != index && crate.solid() && axis_dist(crate.centre, centre) < 2 * kCrateHalf) return false;
  }
  for (int slot = 0; slot < kSeats; ++slot) {
    if (slot != pusher && Crate{centre}.touches(cogs_[slot].pixel(), rules_.crate_body)) return false;
  }
  return true;
}

// A hider's locking or a seeker's prying.
inline void World::work(int slot, const Control& control, Journal* journal) {
  Cog& cog = cogs_[slot];
  const bool locking = hides(slot);
  const bool willing =
      locking ? control.has(Control::kLock) && cog.locks_used < kLocksPerHider : control.has(Control::kPry);
  const int earlier_crate = std::exchange(cog.work_crate, kNone);
  if (!willing || axis_dist(cog.velocity, {}) >= kStill) return;
  const auto& crates = scene_.crates();
  const auto crate = std::ranges::find_if(crates, [&](const Crate& each) {
    return each.state == (locking ? CrateState::kLoose : CrateState::kLocked) && each.gap2(cog.pixel()) <= kReach2;
  });
  if (crate == crates.end()) return;
  const int index = static_cast<int>(crate - crates.begin());
  const Point centre = crate->centre;
  cog.work_ticks = index == earlier_crate ? cog.work_ticks + 1 : 1;
  if (cog.work_ticks < (locking ? kLockTicks : kPryTicks)) {
    cog.work_crate = index;
    if (!locking && cog.work_ticks % (kPryTicks / 4) == 0) {
      note(journal, Event::kPry, slot, index, centre, {}, 100 * cog.work_ticks / kPryTicks);
    }
  } else if (locking) {
    scene_.set_crate(index, {centre, CrateState::kLocked});
    ++cog.locks_used;
    ++tallies_[slot].locks;
    note(journal, Event::kLock, slot, index, centre);
  } else {
    scene_.set_crate(index, {centre, CrateState::kBroken});
    ++tallies_[slot].breaks;
    note(journal, Event::kBreak, slot, index, centre);
    make_sound(Noise::kBreak, centre, journal);
  }
}

void World::tread(int slot, Journal* journal) {
  Cog& cog = cogs_[slot];
  if (tick_ - cog.last_footstep < kTicksPerSecond || cog.crawling) return;
  if (4 * dist2(cog.velocity, {}) <= squared(hides(slot) ? kHiderSpeed : kSeekerSpeed)) return;
  cog.last_footstep = tick_;
  make_sound(Noise::kStep, cog.pixel(), journal);
}

void World::make_sound(Noise noise, Point pixel, Journal* journal) {
  if (random_state_) {
    const int jitter = kNoiseJitter[static_cast<int>(noise)];
    for (const Axis axis : {kX, kY}) pixel[axis] += static_cast<int>(draw(*random_state_) % (2 * jitter + 1)) - jitter;
  }
  sounds_.push_back({noise, inset(pixel), tick_});
  note(journal, Event::kSound, kNone, static_cast<int>(noise), inset(pixel));
}

void World::search_for(int hider, Journal* journal) {
  Cog& cog = cogs_[hider];
  if (cog.found()) return;
  const Point pixel = cog.pixel();
  const int lighter = lit_by(pixel);
  cog.lit = lighter != kNone;
  cog.streak = cog.lit ? cog.streak + 1 : 0;
  int finder = cog.streak >= kLockOnTicks ? lighter : kNone;
  if (cog.lit) {  // A seeker that can tag a hider also lights it.
    cogs_[lighter].last_lit = pixel;
    if (cog.streak == 1) note(journal, Event::kSpot, lighter, hider, pixel, {}, dist(cogs_[lighter].pixel(), pixel));
    for (const int seeker : seekers()) {
      const Point from = cogs_[seeker].pixel();
      if (finder == kNone && dist2(from, pixel) <= squared(kTagRange) && scene_.sight(from, pixel)) finder = seeker;
    }
  }
  if (finder == kNone) {
    ++tallies_[hider].hidden_ticks;
    return;
  }
  cog.tagged = cog.streak < kLockOnTicks;
  set_found(hider, true);
  cog.found_by = finder;
  ++tallies_[finder].finds;
  note(journal, cog.tagged ? Event::kTagged : Event::kFound, finder, hider, pixel, {}, hiders_left());
}

void World::relight() {
  for (const int hider : hiders()) cogs_[hider].lit = hunting() && live(hider) && lit_by(cogs_[hider].pixel()) != kNone;
}

void World::note(Journal* journal, Event::Kind kind, int slot, int subject, Point at, Point from, int amount) const {
  if (journal != nullptr) journal->events.push_back({kind, tick_, slot, subject, at, from, amount});
}

void World::place_cog(int slot, Lantern lantern) {
  Cog& cog = cogs_[slot];
  cog.aim = wrapped(lantern.aim);
  if (cog.pixel() != lantern.pixel) {
    cog.unstick_anchor = inset(cog.unstick_anchor + lantern.pixel - cog.pixel());
    cog.position = lantern.pixel * kSubPixels + Point{kSubPixels / 2, kSubPixels / 2};
  }
  relight();
}

void World::place_crate(int index, Crate crate) {
  scene_.set_crate(index, crate);
  relight();
}

void World::set_found(int slot, bool found) {
  Cog& cog = cogs_[slot];
  cog.found_by = found ? seekers().front() : kNone;
  cog.lit = false;
  cog.streak = 0;
  cog.work_crate = kNone;
  if (!found) return;
  cog.position = kCaughtPen.moved(kX, kCaughtSpacing * (slot / 2)) * kSubPixels;
  cog.velocity = {};
}

}  // namespace cogas::lantern
