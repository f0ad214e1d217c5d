// The arithmetic of one cell's colour. Each rounding is the game's own, so no step may be merged or reordered.
#pragma once
#include <array>
#include <cmath>
#include <cstdint>

#include "tribal_village/pieces.h"

namespace cogas::tribal_village {

using Colour = std::array<float, 3>;  // Red, green and blue.
using Pull = std::array<int, 3>;      // What the things near a cell add to its colour in a tick, in ten-thousandths.

inline constexpr Colour kGroundColour{0.7F, 0.65F, 0.6F};
inline constexpr std::array<Colour, kMaxTeams> kTeamColours{{{0.91F, 0.42F, 0.42F},
                                                             {0.94F, 0.65F, 0.42F},
                                                             {0.94F, 0.82F, 0.42F},
                                                             {0.60F, 0.84F, 0.50F},
                                                             {0.78F, 0.38F, 0.88F},
                                                             {0.42F, 0.72F, 0.94F},
                                                             {0.87F, 0.87F, 0.87F},
                                                             {0.93F, 0.56F, 0.82F}}};

inline constexpr int kFadePeriod = 30;
inline constexpr int kTintRadius = 2;

constexpr bool is_frozen(const Colour& colour) { return colour[0] < 0.36F && colour[1] < 0.36F && colour[2] > 1.14F; }

// Something that tints the cells around it. An inert tumor counts as two active ones.
using Source = uint8_t;
inline constexpr Source kTumorSource = 2 * kMaxTeams;
constexpr Source villager_source(int team) { return static_cast<Source>(team); }
constexpr Source lantern_source(int team) { return static_cast<Source>(kMaxTeams + team); }

// Each source's pull on a cell at each Manhattan distance within its square.
inline constexpr auto kPulls = [] {
  constexpr Pull kTumorPull{-15, -8, 20};
  constexpr std::array kGround{0.7, 0.65, 0.6};  // Here the game has doubles, not kGroundColour.
  std::array<std::array<Pull, 2 * kTintRadius + 1>, kTumorSource + 1> pulls{};
  for (int distance = 0; distance <= 2 * kTintRadius; ++distance) {
    const int weight = 5 - distance;
    for (int channel = 0; channel < 3; ++channel) {
      pulls[kTumorSource][distance][channel] = kTumorPull[channel] * weight;
      for (int team = 0; team < kMaxTeams; ++team) {
        const double contrast = kTeamColours[team][channel] - kGround[channel];
        pulls[villager_source(team)][distance][channel] = static_cast<int>(contrast * weight * 90);
        pulls[lantern_source(team)][distance][channel] = static_cast<int>(contrast * weight * 60);
      }
    }
  }
  return pulls;
}();

inline void add_pull(Pull& pull, Source source, Offset offset, int count) {
  if (chebyshev(offset) <= kTintRadius) {
    for (int channel = 0; channel < 3; ++channel) {
      pull[channel] += count * kPulls[source][manhattan(offset)][channel];
    }
  }
}

// One channel after `ticks` updates, at least one, that each add `step` thousandths.
inline float tinted(float channel, int step, int ticks) {
  const auto stepped = [](float value, int by) { return std::clamp(static_cast<int>(value * 1000) + by, 300, 1200); };
  const auto fraction = [](int thousandths) { return static_cast<float>(thousandths) / 1000; };
  for (;;) {
    const int first = stepped(channel, step);
    const int last = std::clamp(first + --ticks * step, 300, 1200);
    // Some thousandths in these two ranges come back from a float one lower. Elsewhere the steps simply add up.
    const int low = std::min(first, last);
    const int high = std::max(first, last);
    if (ticks == 0 || ((high < 502 || low > 511) && (high < 1004 || low > 1022))) {
      return fraction(last);
    }
    channel = fraction(first);
  }
}

inline void tint(Colour& colour, const Pull& pull, int ticks) {
  if (ticks > 0 && std::max({std::abs(pull[0]), std::abs(pull[1]), std::abs(pull[2])}) >= 5) {
    for (int channel = 0; channel < 3; ++channel) {
      colour[channel] = tinted(colour[channel], pull[channel] / 10, ticks);
    }
  }
}

inline void fade(Colour& colour, const Colour& base) {
  constexpr float kKept = 0.98F;
  const auto differs = [&](int channel) { return std::abs(colour[channel] - base[channel]) > 0.001; };
  if (differs(0) || differs(1) || differs(2)) {
    for (int channel = 0; channel < 3; ++channel) {
      const float kept = colour[channel] * kKept;
      colour[channel] = static_cast<float>(kept + base[channel] * (1 - double{kKept}));
    }
  }
}

}  // namespace cogas::tribal_village
