#include "lantern/vault.h"

namespace cogas::lantern {

int coverage(const Nook& nook, Point crate) {
  constexpr int kFarthestScreen = 32;
  const Axis along = main_axis(nook.to - nook.from);
  if (std::abs(crate[across(along)] - nook.from[across(along)]) > kFarthestScreen) return 0;
  const int screened =
      std::min(nook.to[along], crate[along] + kCrateHalf) - std::max(nook.from[along], crate[along] - kCrateHalf);
  return std::clamp(screened * 100 / (nook.to[along] - nook.from[along]), 0, 100);
}

const Room& Room::get() {
  static const Room room;
  return room;
}

Room::Room() : bans_(static_cast<size_t>(kWidth) * kHeight) {
  const auto keep_out = [this](const Rect& wall) {
    ban(kNoCog, wall, kWallBody, kWallBody);
    ban(kNoCrate, wall, kCrateHalf - 1, kCrateHalf);
  };
  std::ranges::for_each(kObstacles, keep_out);
  std::ranges::for_each(kPenSides, keep_out);
}

void Room::ban(Ban what, const Rect& wall, int before, int after) {
  const Point first = inset({wall.x - before, wall.y - before});
  const Point last = inset({wall.x + wall.w - 1 + after, wall.y + wall.h - 1 + after});
  for (int y = first.y; y <= last.y; ++y) {
    std::uint8_t* const row = &bans_[static_cast<size_t>(y) * kWidth];
    for (int x = first.x; x <= last.x; ++x) row[x] |= what;
  }
}

}  // namespace cogas::lantern
