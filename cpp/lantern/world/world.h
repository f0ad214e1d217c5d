// A whole match of Lantern, exact to the tick.
// world.cpp runs the ticks, and senses.cpp answers questions.
#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lantern/world/controller.h"
#include "lantern/world/scene.h"

namespace cogas::lantern {

inline constexpr int kSeats = 2 * kTeamSize;
inline constexpr unsigned kSubPixelBits = 8;
inline constexpr int kSubPixels = 1U << kSubPixelBits;
inline constexpr int kLockOnTicks = 12;  // Light must stay on a hider this long to find it.
inline constexpr int kLocksPerHider = 3;
inline constexpr int kHiderSightRange = 700;

constexpr Point pixel_of(Point position) {
  return {shifted_down(position.x, kSubPixelBits), shifted_down(position.y, kSubPixelBits)};
}

struct Rules {
  int build_ticks = 720;
  int hunt_ticks = 1800;
  int crate_body = 10;  // A cog meets crates this far from its pixel: 10 in rules version 2, 6 in version 1.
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
  bool hides = false;

  int streak = 0;
  int found_by = kNone;
  bool tagged = false;  // Found by touch, not by a beam.

  int locks_used = 0;
  int work_crate = kNone;  // Being locked or pried.
  int work_ticks = 0;
  int next_footstep = 0;

  Square elbow_room;  // While every cog keeps within its own, no two overlap.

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

  // Installs an order and returns it, repaired as a lenient server repairs it.
  Order give(int slot, Order order);

  // Plays ticks by the installed orders, stopping at the end of the match.
  void run(int ticks, Journal* journal = nullptr);

  // Plays one tick for each kSeats controls.
  void replay(std::span<const Control> controls, Journal* journal = nullptr);

  // Plays ticks of a single live cog among the crates, for planning. Nobody is found, and the act never ends.
  void walk(int slot, int ticks);

  // For a player that keeps a world in step with what it sees.
  void place_cog(int slot, Lantern lantern);
  void place_crate(int index, Crate crate);
  void set_found(int slot, bool found);
  void stall_cog(int slot, int eighths);        // It has been stuck for a while, and veers so many eighths of a turn.
  void copy_cog(int slot, const World& other);  // Throws std::invalid_argument if it has another role there.

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] int tick() const { return tick_; }
  [[nodiscard]] bool done() const { return tick_ >= 2 * half_ticks(); }
  [[nodiscard]] int half() const { return first_hider_ + 1; }
  [[nodiscard]] bool hunting() const { return !scene_.door_shut(); }
  [[nodiscard]] bool hides(int slot) const { return cogs_[slot].hides; }
  [[nodiscard]] bool live(int slot) const { return (live_ & bit(slot)) != 0; }
  [[nodiscard]] bool lit(int hider) const { return (lit_ & bit(hider)) != 0; }  // Unfound, and team-lit now.
  [[nodiscard]] bool any_lit() const { return lit_ != 0; }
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
  [[nodiscard]] bool beam_near(int hider, int seeker) const;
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
  [[nodiscard]] int nearest_crate(Point pixel, CrateState state) const;  // Or kNone.

  Control control_of(int slot);
  void start_half(int first_hider);
  void step(const Controls* given, Journal* journal);
  bool move(Cog& cog, const Control& control) const;
  void move_by_walls(Cog& cog) const;
  bool separate_all();
  void separate(Cog& a, Cog& b) const;
  void meet_crates(unsigned slots, unsigned crates, Journal* journal);
  bool shove(int slot, int index, Journal* journal);
  [[nodiscard]] bool crate_can_move(int index, Point centre, int pusher) const;
  void work(int slot, bool pressing, Journal* journal);
  void tread(int slot, Journal* journal);
  void make_sound(Noise noise, Point pixel, Journal* journal);
  void search(Journal* journal);
  void shine_on(int hider, int lighter, Journal* journal);
  void relight();
  void note(Journal* journal, Event::Kind kind, int slot, int subject, Point at = {}, Point from = {},
            int amount = 0) const;

  Rules rules_;
  const Room* room_ = &Room::for_cogs();
  std::optional<std::uint64_t> random_state_;
  int tick_ = 0;
  int first_hider_ = 0;
  unsigned live_ = 0;  // A bit for each slot, as in lit_.
  unsigned lit_ = 0;
  unsigned working_ = 0;  // The cogs that are part of the way through a lock or a pry.
  bool crowded_ = true;   // The cogs' elbow room has to be measured anew.
  std::array<Cog, kSeats> cogs_;
  std::array<Controller, kSeats> controllers_;
  std::array<Tally, kSeats> tallies_;
  std::array<int, kCrates> last_push_{};
  std::vector<Sound> sounds_;
  Scene scene_;
};

// The game's generator, PCG32 with an even increment. The stock Moth draws its waypoints from one too.
std::uint64_t seeded(std::uint64_t seed);
std::uint32_t draw(std::uint64_t& state);

}  // namespace cogas::lantern
