#include "lantern/world/vault.h"

namespace cogas::lantern {

int coverage(const Nook& nook, Point crate) {
  constexpr int kFarthestScreen = 32;
  const Axis along = main_axis(nook.to - nook.from);
  if (std::abs(crate[across(along)] - nook.from[across(along)]) > kFarthestScreen) return 0;
  const int screened =
      std::min(nook.to[along], crate[along] + kCrateHalf) - std::max(nook.from[along], crate[along] - kCrateHalf);
  return std::clamp(screened * 100 / (nook.to[along] - nook.from[along]), 0, 100);
}

const Room& Room::for_cogs() {
  static const Room room(kWallBody, kWallBody);
  return room;
}

const Room& Room::for_crates() {
  static const Room room(kCrateHalf, kCrateHalf - 1);
  return room;
}

Room::Room(int before, int after) {
  const auto keep_out = [&](const Rect& wall) {
    const Point first = inset({wall.x - after, wall.y - after});
    const Point last = inset({wall.x + wall.w - 1 + before, wall.y + wall.h - 1 + before});
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        tiles_[tile_of({x, y})] |= bit_of({x, y});
        for (const Point corner : {Point{-1, -1}, Point{-1, 1}, Point{1, -1}, Point{1, 1}})
          cramped_[tile_of(inset(Point{x, y} + corner * kLeeway))] = true;
      }
    }
  };
  std::ranges::for_each(kObstacles, keep_out);
  std::ranges::for_each(kPenSides, keep_out);
}

}  // namespace cogas::lantern
