#include "lantern/world/world.h"

#include <bit>
#include <stdexcept>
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
constexpr int kTargetMargin = 8;
constexpr int kTagRange = 24;
constexpr int kCaughtSpacing = 24;

// How a cog moves, by its role and by whether it crawls.
struct Gait {
  int top_speed;
  std::array<std::int8_t, 256> boost{};  // The gain in speed, by the byte of a control.

  constexpr Gait(int speed, int acceleration) : top_speed(speed) {
    for (int byte = 0; byte < 256; ++byte) {
      boost[byte] = static_cast<std::int8_t>(static_cast<std::int8_t>(byte) * acceleration / kFullMove);
    }
  }

  [[nodiscard]] constexpr int accelerated(int velocity, std::int8_t move) const {
    if (move != 0) {
      velocity += boost[static_cast<std::uint8_t>(move)];
    } else {
      velocity = velocity * kFriction / 256;
      if (velocity < kStill && velocity > -kStill) return 0;
    }
    return std::min(std::max(velocity, -top_speed), top_speed);
  }
};

constexpr std::array kGaits{
    Gait(kSeekerSpeed, kAcceleration), Gait(kSeekerSpeed * kCrawlPercent / 100, kAcceleration / 2),
    Gait(kHiderSpeed, kAcceleration), Gait(kHiderSpeed * kCrawlPercent / 100, kAcceleration / 2)};

bool noisy(const Cog& cog) {
  return !cog.crawling && 4 * dist2(cog.velocity, {}) > squared(cog.hides ? kHiderSpeed : kSeekerSpeed);
}

Control::Action work_button(const Cog& cog) { return cog.hides ? Control::kLock : Control::kPry; }

bool overlap(const Cog& a, const Cog& b) {
  const Point offset = a.pixel() - b.pixel() + Point{2 * kWallBody, 2 * kWallBody};
  return std::max<unsigned>(offset.x, offset.y) <= 4 * kWallBody;
}

// Spends one axis's velocity a pixel at a time, slipping round a corner that sticks out by 3 px or less.
// Returns the velocity, or 0 if a wall has stopped the cog.
template <Axis kAxis>
COGAS_INLINE int slide(const Room& room, Point& position, int velocity) {
  const Point start = pixel_of(position);
  const int pixels = shifted_down(position[kAxis] + velocity, kSubPixelBits) - start[kAxis];
  // Walls are thicker than a tick's travel, so free ends of a line have only free pixels between them.
  if (const unsigned ends = bit(Room::kLeeway) | bit(Room::kLeeway + pixels);
      (room.line<kAxis>(start) & ends) == ends) {
    position[kAxis] += velocity;
    return velocity;
  }
  constexpr Axis kAcross = across(kAxis);
  for (int left = velocity; left != 0;) {
    const int bite = std::clamp(left, -kSubPixels, kSubPixels);
    left -= bite;
    Point next = position.moved(kAxis, bite);
    const unsigned free = room.line<kAcross>(pixel_of(next));
    if (free == 0) return 0;
    for (const int slip : {0, 1, -1, 2, -2, 3, -3}) {
      if ((free & bit(Room::kLeeway + slip)) == 0) continue;
      if (slip != 0) next[kAcross] = (pixel_of(next)[kAcross] + slip) * kSubPixels;
      break;
    }
    position = next;
  }
  return velocity;
}

unsigned bits_of(std::array<int, kTeamSize> slots) { return bit(slots[0]) | bit(slots[1]) | bit(slots[2]); }

// Calls work(index) for each set bit, lowest first.
template <class Work>
COGAS_INLINE void for_each_bit(unsigned bits, Work work) {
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
    cog.hides = slot % 2 == first_hider;
    const Point spawn = (cog.hides ? kHiderSpawns : kSeekerSpawns)[slot / 2];
    cog.position = spawn * kSubPixels;
    cog.aim = cog.hides ? 3 * kQuarterTurn : kQuarterTurn;
    controllers_[slot] = {slot, cog.hides, spawn};
  }
  live_ = bits_of(hiders());
  lit_ = working_ = 0;
  crowded_ = true;
  static const Scene kOpening;
  scene_ = kOpening;
  last_push_.fill(-kPushSoundTicks);
  sounds_.clear();
}

Order World::give(int slot, Order order) {
  const Intent plain = hides(slot) ? Intent::kHide : Intent::kSweep;
  if (hides(slot) ? order.intent > Intent::kWait : order.intent < Intent::kWait) order.intent = plain;
  order.crawl = order.crawl && hides(slot);
  order.target = {std::clamp(order.target.x, kTargetMargin, kWidth - kTargetMargin),
                  std::clamp(order.target.y, kTargetMargin, kHeight - kTargetMargin)};
  if (order.intent == Intent::kPush || order.intent == Intent::kLock || order.intent == Intent::kPry) {
    const CrateState needed = order.intent == Intent::kPry ? CrateState::kLocked : CrateState::kLoose;
    if (order.crate == kNone || scene_.crates()[order.crate].state != needed) {
      order.crate = nearest_crate(cogs_[slot].pixel(), needed);
    }
    if (order.crate == kNone) order.intent = plain;
  } else {
    order.crate = kNone;
  }
  controllers_[slot].take(order);
  return order;
}

COGAS_INLINE Control World::control_of(int slot) {
  return controllers_[slot].next(tick_, cogs_[slot].pixel(), cogs_[slot].aim, any_lit());
}

// Once the controllers have looked, no control depends on another cog, so each can be worked out as it is needed.
void World::run(int ticks, Journal* journal) {
  unsigned watchful = 0;
  for (int slot = 0; slot < kSeats; ++slot) watchful |= controllers_[slot].watchful() ? bit(slot) : 0;
  for (; ticks > 0 && !done(); --ticks) {
    for_each_bit(any_lit() ? live_ : live_ & watchful,
                 [&](int slot) { controllers_[slot].look(*this, cogs_[slot].pixel()); });
    if (journal == nullptr) {
      step(nullptr, nullptr);
      continue;
    }
    Controls controls;
    for_each_bit(live_, [&](int slot) { controls[slot] = control_of(slot); });
    replay(controls, journal);
  }
}

void World::replay(std::span<const Control> controls, Journal* journal) {
  for (; controls.size() >= kSeats && !done(); controls = controls.subspan(kSeats)) {
    Controls now;
    std::copy_n(controls.begin(), kSeats, now.begin());
    if (journal != nullptr) journal->controls.insert(journal->controls.end(), now.begin(), now.end());
    step(&now, journal);
  }
}

void World::walk(int slot, int ticks) {
  Cog& cog = cogs_[slot];
  crowded_ = true;
  const bool looks = controllers_[slot].watchful() || any_lit();
  for (const int end = tick_ + ticks; tick_ < end; ++tick_) {
    if (looks) controllers_[slot].look(*this, cog.pixel());
    const Control control = control_of(slot);
    const bool moved = move(cog, control);
    if (moved) meet_crates(bit(slot), scene_.crates_near(cog.pixel()), nullptr);
    if (control.works() || cog.work_crate != kNone) {
      work(slot, control.has(work_button(cog)), nullptr);
    } else if (!moved && control.coasts() && control.aim_turn == 0) {  // Then nothing more will happen.
      controllers_[slot].rest(end, cog.pixel());
      tick_ = end - 1;
    }
  }
}

// Without given controls, it asks the controllers.
COGAS_INLINE void World::step(const Controls* given, Journal* journal) {
  if (crowded_) {  // Only then can an idle cog have been jostled, or just found.
    for_each_bit(~live_ & (bit(kSeats) - 1), [&](int slot) {
      cogs_[slot].velocity = {};
      cogs_[slot].crawling = false;
    });
  }
  unsigned at_crates = 0;
  unsigned pressing = 0;
  unsigned crates = 0;
  unsigned treading = 0;
  COGAS_UNROLL for (int slot = 0; slot < kSeats; ++slot) {
    if (!live(slot)) continue;
    Cog& cog = cogs_[slot];
    const Control control = given == nullptr ? control_of(slot) : (*given)[slot];
    if (control.works() && control.has(work_button(cog))) pressing |= bit(slot);
    if (!move(cog, control)) continue;
    if (const unsigned near = scene_.crates_near(cog.pixel()); near != 0) {
      at_crates |= bit(slot);
      crates |= near;
    }
    if (!cog.elbow_room.holds(cog.pixel())) crowded_ = true;
    if (tick_ >= cog.next_footstep && noisy(cog)) treading |= bit(slot);
  }
  if (crowded_ && separate_all()) {
    at_crates = treading = live_;
    for_each_bit(live_, [&](int slot) { crates |= scene_.crates_near(cogs_[slot].pixel()); });
  }
  meet_crates(at_crates, crates, journal);
  for_each_bit((working_ | pressing) & live_, [&](int slot) { work(slot, (pressing & bit(slot)) != 0, journal); });
  for_each_bit(treading, [&](int slot) { tread(slot, journal); });
  if (hunting()) search(journal);
  while (!sounds_.empty() && tick_ - sounds_.front().born >= kTicksPerSecond) sounds_.erase(sounds_.begin());

  ++tick_;
  if (tick_ == half_ticks()) {
    start_half(1);
  } else if (tick_ == hunt_start()) {
    scene_.open_door();
    live_ |= bits_of(seekers());
    relight();
  }
}

// Returns false for a cog that was at rest and stays so.
COGAS_INLINE bool World::move(Cog& cog, const Control& control) const {
  cog.crawling = control.has(Control::kCrawl);
  cog.aim = wrapped(cog.aim + control.aim_turn);
  if (control.coasts() && cog.velocity == Point{}) {
    cog.travel = {};
    return false;
  }
  const Gait& gait = kGaits[2 * static_cast<int>(cog.hides) + static_cast<int>(cog.crawling)];
  const Point velocity{gait.accelerated(cog.velocity.x, control.move_x),
                       gait.accelerated(cog.velocity.y, control.move_y)};
  const Point start = cog.position;
  cog.velocity = velocity;
  static_assert(kSeekerSpeed <= Room::kLeeway * kSubPixels);
  if (room_->all_round(pixel_of(start))) {
    cog.position = start + velocity;
    cog.travel = velocity;
  } else {
    move_by_walls(cog);
  }
  return true;
}

void World::move_by_walls(Cog& cog) const {
  Point position = cog.position;
  const Point velocity{slide<kX>(*room_, position, cog.velocity.x), slide<kY>(*room_, position, cog.velocity.y)};
  cog.velocity = velocity;
  cog.travel = position - cog.position;
  cog.position = position;
}

// Returns whether any two cogs overlapped. If not, each is given half of the gap to its nearest as elbow room.
bool World::separate_all() {
  std::array<int, kSeats> gaps{};
  gaps.fill(kWidth);
  for (int a = 0; a < kSeats; ++a) {
    for (int b = 0; b < a; ++b) {
      const int gap = axis_dist(cogs_[a].pixel(), cogs_[b].pixel()) - (2 * kWallBody + 1);
      gaps[a] = std::min(gaps[a], gap);
      gaps[b] = std::min(gaps[b], gap);
    }
  }
  for (int slot = 0; slot < kSeats; ++slot) cogs_[slot].elbow_room = Square::round(cogs_[slot].pixel(), gaps[slot] / 2);
  crowded_ = std::ranges::min(gaps) < 0;
  if (!crowded_) return false;
  for (int a = 0; a < kSeats; ++a) {
    for (int b = a + 1; b < kSeats; ++b) {
      if (overlap(cogs_[a], cogs_[b])) separate(cogs_[a], cogs_[b]);
    }
  }
  return true;
}

void World::separate(Cog& a, Cog& b) const {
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

// Bits stand for the cogs that may touch a crate, and for the crates that they may touch.
COGAS_INLINE void World::meet_crates(unsigned slots, unsigned crates, Journal* journal) {
  for (; crates != 0; crates &= crates - 1) {
    const int index = std::countr_zero(crates);
    for_each_bit(slots, [&](int slot) {
      if (scene_.crates()[index].touches(cogs_[slot].pixel(), rules_.crate_body) && !shove(slot, index, journal)) {
        crates |= scene_.crates_near(cogs_[slot].pixel()) & ~(bit(index) - 1);  // It may have been thrown into another.
      }
    });
  }
}

// Returns whether the crate gives way. If not, the cog is thrown back.
COGAS_INLINE bool World::shove(int slot, int index, Journal* journal) {
  Cog& cog = cogs_[slot];
  const Crate crate = scene_.crates()[index];
  const Axis axis = main_axis(cog.travel);
  const int travel = cog.travel[axis];
  const Point centre = crate.centre.moved(axis, sign(travel) * (hides(slot) ? kHiderPush : kSeekerPush));
  if (crate.state != CrateState::kLoose || cog.crawling || travel == 0 || !crate_can_move(index, centre, slot)) {
    cog.position[axis] -= travel;
    cog.velocity[axis] = 0;
    if (!cog.elbow_room.holds(cog.pixel())) crowded_ = true;
    return false;
  }
  scene_.slide_crate(index, axis, centre[axis] - crate.centre[axis]);
  if (tick_ - last_push_[index] >= kPushSoundTicks) {
    last_push_[index] = tick_;
    ++tallies_[slot].pushes;
    note(journal, Event::kPush, slot, index, centre, crate.centre);
    make_sound(Noise::kPush, centre, journal);
  }
  return true;
}

bool World::crate_can_move(int index, Point centre, int pusher) const {
  if (!Room::for_crates().at(centre)) return false;
  for (unsigned others = scene_.crates_near_crate(centre) & ~bit(index); others != 0; others &= others - 1) {
    if (axis_dist(scene_.crates()[std::countr_zero(others)].centre, centre) < 2 * kCrateHalf) return false;
  }
  for (int slot = 0; slot < kSeats; ++slot) {
    if (slot != pusher && Crate{centre}.touches(cogs_[slot].pixel(), rules_.crate_body)) return false;
  }
  return true;
}

// A hider's locking or a seeker's prying.
void World::work(int slot, bool pressing, Journal* journal) {
  Cog& cog = cogs_[slot];
  const bool locking = hides(slot);
  const bool willing = pressing && (!locking || cog.locks_used < kLocksPerHider);
  const int earlier_crate = std::exchange(cog.work_crate, kNone);
  working_ &= ~bit(slot);
  if (!willing || axis_dist(cog.velocity, {}) >= kStill) return;
  const auto& crates = scene_.crates();
  const auto crate = std::ranges::find_if(crates, [&](const Crate& each) {
    return each.state == (locking ? CrateState::kLoose : CrateState::kLocked) && each.in_reach(cog.pixel());
  });
  if (crate == crates.end()) return;
  const int index = static_cast<int>(crate - crates.begin());
  const Point centre = crate->centre;
  cog.work_ticks = index == earlier_crate ? cog.work_ticks + 1 : 1;
  if (cog.work_ticks < (locking ? kLockTicks : kPryTicks)) {
    cog.work_crate = index;
    working_ |= bit(slot);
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
  if (tick_ < cog.next_footstep || !noisy(cog)) return;
  cog.next_footstep = tick_ + kTicksPerSecond;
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

COGAS_INLINE void World::search(Journal* journal) {
  const auto [first, second, third] = seekers();
  const std::array lanterns{cogs_[first].lantern(), cogs_[second].lantern(), cogs_[third].lantern()};
  lit_ = 0;
  for (const int hider : hiders()) {
    if (!live(hider)) continue;
    const Point pixel = cogs_[hider].pixel();
    int lighter = kNone;
    COGAS_UNROLL for (int index = 0; index < kTeamSize; ++index) {
      if (lighter == kNone && scene_.lights(lanterns[index], pixel)) lighter = first + 2 * index;
    }
    if (lighter == kNone) {
      cogs_[hider].streak = 0;
      ++tallies_[hider].hidden_ticks;
    } else {
      shine_on(hider, lighter, journal);
    }
  }
}

void World::shine_on(int hider, int lighter, Journal* journal) {
  Cog& cog = cogs_[hider];
  const Point pixel = cog.pixel();
  lit_ |= bit(hider);
  controllers_[lighter].remember_sighting(pixel);
  if (++cog.streak == 1) note(journal, Event::kSpot, lighter, hider, pixel, {}, dist(cogs_[lighter].pixel(), pixel));
  int finder = cog.streak >= kLockOnTicks ? lighter : kNone;
  for (const int seeker : seekers()) {  // A seeker that can tag a hider also lights it.
    const Point from = cogs_[seeker].pixel();
    if (finder == kNone && dist2(from, pixel) <= squared(kTagRange) && scene_.sight(from, pixel)) finder = seeker;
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
  lit_ = 0;
  for (const int hider : hiders()) {
    if (hunting() && live(hider) && lit_by(cogs_[hider].pixel()) != kNone) lit_ |= bit(hider);
  }
}

void World::note(Journal* journal, Event::Kind kind, int slot, int subject, Point at, Point from, int amount) const {
  if (journal != nullptr) journal->events.push_back({kind, tick_, slot, subject, at, from, amount});
}

void World::place_cog(int slot, Lantern lantern) {
  Cog& cog = cogs_[slot];
  cog.aim = wrapped(lantern.aim);
  if (cog.pixel() != lantern.pixel) {
    controllers_[slot].detour().carry(lantern.pixel - cog.pixel());
    crowded_ = true;
    cog.position = lantern.pixel * kSubPixels + Point{kSubPixels / 2, kSubPixels / 2};
  }
  relight();
}

void World::stall_cog(int slot, int eighths) {
  cogs_[slot].velocity = {};
  controllers_[slot].detour().restart(cogs_[slot].pixel(), eighths);
}

void World::copy_cog(int slot, const World& other) {
  if (hides(slot) != other.hides(slot) || live(slot) != other.live(slot)) {
    throw std::invalid_argument("the cog has another role in that world");
  }
  cogs_[slot] = other.cogs_[slot];
  controllers_[slot] = other.controllers_[slot];
  working_ |= bit(slot);
  crowded_ = true;
  relight();
}

void World::place_crate(int index, Crate crate) {
  scene_.set_crate(index, crate);
  relight();
}

void World::set_found(int slot, bool found) {
  Cog& cog = cogs_[slot];
  cog.found_by = found ? seekers().front() : kNone;
  lit_ &= ~bit(slot);
  if (cog.hides) live_ = found ? live_ & ~bit(slot) : live_ | bit(slot);
  cog.streak = 0;
  cog.work_crate = kNone;
  if (!found) return;
  cog.position = kCaughtPen.moved(kX, kCaughtSpacing * (slot / 2)) * kSubPixels;
  cog.velocity = {};
  crowded_ = true;
}

}  // namespace cogas::lantern
