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
  constexpr int kBandWidth = 8;
  constexpr int kWordBits = 32;
  for (const Axis axis : {kX, kY}) lines_[axis].assign(word_of(axis, kSize[axis] / kWordStep + 1, 0), ~0U);
  for (unsigned row = 0; row <= band_of(kHeight - 1); ++row)
    std::fill_n(roomy_[row].begin(), band_of(kWidth - 1), true);
  const auto keep_out = [&](const Rect& wall) {
    const Point first{wall.x - after, wall.y - after};
    const Point last{wall.x + wall.w - 1 + before, wall.y + wall.h - 1 + before};
    for (const Axis axis : {kX, kY}) {
      for (int step = 0; step <= kSize[axis] / static_cast<int>(kWordStep); ++step) {
        const int start = step * static_cast<int>(kWordStep) - kLeeway;
        std::uint32_t blocked = 0;
        for (int at = std::max(first[axis], start); at <= std::min(last[axis], start + kWordBits - 1); ++at) {
          blocked |= bit(at - start);
        }
        for (int line = inset(first)[across(axis)]; blocked != 0 && line <= inset(last)[across(axis)]; ++line) {
          lines_[axis][word_of(axis, step, line)] &= ~blocked;
        }
      }
    }
    const Point low = inset(first - Point{kLeeway, kLeeway}) / kBandWidth;
    const Point high = inset(last + Point{kLeeway, kLeeway}) / kBandWidth;
    for (int row = low.y; row <= high.y; ++row) std::fill(&roomy_[row][low.x], &roomy_[row][high.x + 1], false);
  };
  std::ranges::for_each(kObstacles, keep_out);
  std::ranges::for_each(kPenSides, keep_out);
}

}  // namespace cogas::lantern
