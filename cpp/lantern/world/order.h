// What a seat tells its cog for a turn, and what the cog is told for a tick.
#pragma once
#include <cstdint>

#include "lantern/world/plane.h"

namespace cogas::lantern {

inline constexpr int kTicksPerSecond = 24;
inline constexpr int kTurnTicks = 120;
inline constexpr int kFullMove = 100;
inline constexpr int kNone = -1;  // In place of a slot or a crate.

// A hider's intents come before kWait, and a seeker's after it.
enum class Intent { kPush, kLock, kHide, kFlee, kScout, kWait, kSweep, kBeeline, kChase, kPry, kHold };
enum class Aim { kTarget, kSweep, kHold, kTrack };

struct Order {
  Intent intent = Intent::kWait;
  Point target;
  int crate = kNone;
  Aim aim = Aim::kTarget;
  bool crawl = false;
};

// The four bytes of a replay.
struct Control {
  enum Action : std::uint8_t { kLock = 1, kPry = 2, kCrawl = 4 };

  std::int8_t move_x = 0;
  std::int8_t move_y = 0;
  std::int8_t aim_turn = 0;
  std::uint8_t action = 0;

  [[nodiscard]] bool has(Action wanted) const { return (action & wanted) != 0; }
  [[nodiscard]] bool coasts() const { return move_x == 0 && move_y == 0; }
  [[nodiscard]] bool works() const { return (action & (unsigned{kLock} | kPry)) != 0; }
};

}  // namespace cogas::lantern
