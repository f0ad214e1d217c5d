// A whole match of Lantern, exact to the tick.
// world.cpp runs the ticks, controller.cpp turns orders into controls, and senses.cpp answers questions.
#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lantern/world/scene.h"

namespace cogas::lantern {

inline constexpr int kSeats = 2 * kTeamSize;
inline constexpr int kTicksPerSecond = 24;
inline constexpr int kTurnTicks = 120;
inline constexpr unsigned kSubPixelBits = 8;
inline constexpr int kSubPixels = 1U << kSubPixelBits;
inline constexpr int kLockOnTicks = 12;  // Light must stay on a hider this long to find it.
inline constexpr int kLocksPerHider = 3;
inline constexpr int kHiderSightRange = 700;
inline constexpr int kReach2 = squared(20);  // The squared gap within which a cog can lock or pry a crate.
inline constexpr int kMostTurn = 5;          // Brads in a tick.
inline constexpr int kFullMove = 100;
inline constexpr int kNone = -1;  // In place of a slot or a crate.

constexpr Point pixel_of(Point position) {
  return {shifted_down(position.x, kSubPixelBits), shifted_down(position.y, kSubPixelBits)};
}

struct Rules {
  int build_ticks = 720;
  int hunt_ticks = 1800;
  int crate_body = 10;  // A cog meets crates this far from its pixel: 10 in rules version 2, 6 in version 1.
};

enum class Intent { kPush, kLock, kHide, kFlee, kScout, kWait, kSweep, kBeeline, kChase, kPry, kHold };
enum class Aim { kTarget, kSweep, kHold, kTrack };

struct Order {
  Intent intent = Intent::kWait;
  Point target;
  int crate = kNone;
  Aim aim = Aim::kTarget;
  bool crawl = false;
};

// What one cog does in one tick, in the four bytes of a replay.
struct Control {
  enum Action : std::uint8_t { kLock = 1, kPry = 2, kCrawl = 4 };

  std::int8_t move_x = 0;
  std::int8_t move_y = 0;
  std::int8_t aim_turn = 0;
  std::uint8_t action = 0;

  [[nodiscard]] bool has(Action wanted) const { return (action & wanted) != 0; }
};

enum class Noise { kStep, kPush, kBreak };
inline constexpr std::array kNoiseRadius{260, 420, 900};
inline constexpr std::array kNoiseJitter{40, 60, 30};

struct Sound {
  Noise noise;
  Point pixel;
  int born;

  [[nodiscard]] bool audible_at(Point ear) const {
    return dist2(pixel, ear) <= squared(kNoiseRadius[static_cast<int>(noise)]);
  }
};

struct Cog {
  Point position;  // In sub-pixels, as are velocity and travel.
  Point velocity;
  Point travel;  // The motion of this tick, before any contact.
  int aim = 0;
  bool crawling = false;
  Order order;

  bool lit = false;  // An unfound hider that is team-lit now.
  int streak = 0;
  int found_by = kNone;
  bool tagged = false;  // Found by touch, not by a beam.
  std::optional<Point> last_lit;

  int locks_used = 0;
  int work_crate = kNone;  // Being locked or pried.
  int work_ticks = 0;
  int last_footstep = -kTicksPerSecond;

  int unstick_rotation = 0;
  int unstick_tick = 0;
  Point unstick_anchor;

  [[nodiscard]] Point pixel() const { return pixel_of(position); }
  [[nodiscard]] Lantern lantern() const { return {pixel(), aim}; }
  [[nodiscard]] bool found() const { return found_by != kNone; }
};

// What a seat keeps across the halves.
struct Tally {
  int hidden_ticks = 0;
  int finds = 0;
  int pushes = 0;
  int locks = 0;
  int breaks = 0;
};

struct Event {
  enum Kind { kSound, kPush, kLock, kPry, kBreak, kSpot, kFound, kTagged };

  Kind kind;
  int tick;
  int slot;     // Who did it.
  int subject;  // The noise of a sound, the hider of a spot or find, else the crate.
  Point at;
  Point from;  // Of a push.
  int amount;  // The percentage of a pry, the distance of a spot, the hiders left by a find.
};

// All that a replay needs of a stretch of ticks.
struct Journal {
  std::vector<Control> controls;
  std::vector<Event> events;
};

// Slots and crates given to a method must exist, and pixels must be on the floor.
class World {
 public:
  // Without a seed, sounds have no jitter: that is the world which a player can work out.
  World(Rules rules, std::optional<std::uint64_t> seed);

  // Installs an order and returns it, with its crate repaired as the game does.
  Order give(int slot, Order order);

  // Plays ticks by the installed orders, stopping at the end of the match.
  void run(int ticks, Journal* journal = nullptr);

  // Plays one tick for each kSeats controls.
  void replay(std::span<const Control> controls, Journal* journal = nullptr);

  // Plays one tick of a single live cog among the crates, for planning. Nobody is found, and the act never ends.
  void walk(int slot);

  // For a player that keeps a world in step with what it sees.
  void place_cog(int slot, Lantern lantern);
  void place_crate(int index, Crate crate);
  void set_found(int slot, bool found);
  void twist(int slot);  // Turns the cog's way of getting unstuck on by an eighth of a turn.

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] int tick() const { return tick_; }
  [[nodiscard]] bool done() const { return tick_ >= 2 * half_ticks(); }
  [[nodiscard]] int half() const { return first_hider_ + 1; }
  [[nodiscard]] bool hunting() const { return !scene_.door_shut(); }
  [[nodiscard]] bool hides(int slot) const { return slot % 2 == first_hider_; }
  [[nodiscard]] bool live(int slot) const { return hides(slot) ? !cogs_[slot].found() : hunting(); }
  [[nodiscard]] std::array<int, kTeamSize> hiders() const { return team(first_hider_); }
  [[nodiscard]] std::array<int, kTeamSize> seekers() const { return team(1 - first_hider_); }
  [[nodiscard]] int hiders_left() const;
  [[nodiscard]] int act_ticks_left() const { return hunt_start() + (hunting() ? rules_.hunt_ticks : 0) - tick_; }
  [[nodiscard]] std::vector<int> asked() const;
  [[nodiscard]] const Cog& cog(int slot) const { return cogs_[slot]; }
  [[nodiscard]] const Tally& tally(int slot) const { return tallies_[slot]; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const std::vector<Sound>& sounds() const { return sounds_; }

  [[nodiscard]] int lit_by(Point point) const;  // The lowest seeker that lights it, or kNone.
  [[nodiscard]] std::vector<Point> lit_hiders() const;
  [[nodiscard]] std::vector<int> seekers_seen(int hider) const;
  [[nodiscard]] std::vector<int> near_beams(int hider) const;  // The seekers whose beams are near.
  [[nodiscard]] int heartbeat(int seeker) const;               // From 0, cold, to 4, burning.
  [[nodiscard]] int state_code(int slot) const;                // As in a keyframe.
  [[nodiscard]] std::uint32_t digest() const;

 private:
  using Controls = std::array<Control, kSeats>;

  static std::array<int, kTeamSize> team(int first) { return {first, first + 2, first + 4}; }
  [[nodiscard]] int half_ticks() const { return rules_.build_ticks + rules_.hunt_ticks; }
  [[nodiscard]] int hunt_start() const { return first_hider_ * half_ticks() + rules_.build_ticks; }
  [[nodiscard]] bool beam_near(int hider, int seeker) const;
  [[nodiscard]] int nearest_crate(Point pixel, CrateState state) const;  // Or kNone.

  void steer(int slot, Control& control);
  [[nodiscard]] Point goal_of(int slot) const;
  [[nodiscard]] Point threat_to(int hider) const;
  [[nodiscard]] std::optional<Point> nearest_lit_hider(Point pixel) const;
  [[nodiscard]] int aim_turn(int slot, int to_goal) const;

  void start_half(int first_hider);
  void step(const Controls& controls, Journal* journal);
  void move(int slot, const Control& control);
  template <Axis kAxis>
  void slide(Cog& cog) const;
  [[nodiscard]] bool crowded() const;
  void separate(Cog& a, Cog& b) const;
  void meet_crates(unsigned slots, Journal* journal);
  void shove(int slot, int index, Journal* journal);
  [[nodiscard]] bool crate_can_move(int index, Point centre, int pusher) const;
  void work(int slot, const Control& control, Journal* journal);
  void tread(int slot, Journal* journal);
  void make_sound(Noise noise, Point pixel, Journal* journal);
  void search_for(int hider, Journal* journal);
  void relight();
  void note(Journal* journal, Event::Kind kind, int slot, int subject, Point at = {}, Point from = {},
            int amount = 0) const;

  Rules rules_;
  const Room* room_ = &Room::for_cogs();
  std::optional<std::uint64_t> random_state_;
  int tick_ = 0;
  int first_hider_ = 0;
  std::array<Cog, kSeats> cogs_;
  std::array<Tally, kSeats> tallies_;
  std::array<int, kCrates> last_push_{};
  std::vector<Sound> sounds_;
  Scene scene_;
};

// The game's generator, PCG32 with an even increment. The stock Moth draws its waypoints from one too.
std::uint64_t seeded(std::uint64_t seed);
std::uint32_t draw(std::uint64_t& state);

}  // namespace cogas::lantern
