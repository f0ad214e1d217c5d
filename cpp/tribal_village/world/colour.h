// The arithmetic of one cell's colour. Each rounding is the game's own, so no step may be merged or reordered.
#pragma once
#include <array>
#include <cstdint>
#include <span>

#include "tribal_village/world/pieces.h"

namespace cogas::tribal_village {

using Colour = std::array<float, 3>;  // Red, green and blue.

// What the things near a cell add to its colour in a tick, in ten-thousandths. The fourth channel is padding.
struct Pull {
  std::array<int16_t, 4> channels{};

  constexpr void add(const Pull& other, int16_t times = 1) {
    for (size_t i = 0; i < channels.size(); ++i) {
      channels[i] = static_cast<int16_t>(channels[i] + other.channels[i] * times);
    }
  }
};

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

// How strongly a source tints a cell: from kFullWeight on its own cell down to 1, or 0 out of its reach.
inline constexpr int kFullWeight = 5;
inline int weight_between(Cell source, Cell cell) {
  // A table by the difference of the two indices saves the branches, which no processor could predict.
  constexpr int kMiddle = Cell(kTintRadius, kTintRadius).index();
  constexpr unsigned kBeyond = 2 * kMiddle + 1;
  static constexpr auto kWeights = [] {
    std::array<uint8_t, kBeyond + 1> weights{};
    for (int dx = -kTintRadius; dx <= kTintRadius; ++dx) {
      for (int dy = -kTintRadius; dy <= kTintRadius; ++dy) {
        weights[kMiddle + Cell(dx, dy).index()] =
            static_cast<uint8_t>(kFullWeight - std::max(dx, -dx) - std::max(dy, -dy));
      }
    }
    return weights;
  }();
  return kWeights[std::min<unsigned>(kMiddle + source.index() - cell.index(), kBeyond)];
}

// Each source's pull at each weight.
inline constexpr auto kPulls = [] {
  constexpr std::array kTumorPull{-15, -8, 20};
  constexpr std::array kGround{0.7, 0.65, 0.6};  // Here the game has doubles, not kGroundColour.
  std::array<std::array<Pull, kFullWeight + 1>, kTumorSource + 1> pulls{};
  for (int weight = 1; weight <= kFullWeight; ++weight) {
    for (int c = 0; c < 3; ++c) {
      pulls[kTumorSource][weight].channels[c] = static_cast<int16_t>(kTumorPull[c] * weight);
      for (int team = 0; team < kMaxTeams; ++team) {
        const double contrast = kTeamColours[team][c] - kGround[c];
        pulls[villager_source(team)][weight].channels[c] = static_cast<int16_t>(contrast * weight * 90);
        pulls[lantern_source(team)][weight].channels[c] = static_cast<int16_t>(contrast * weight * 60);
      }
    }
  }
  return pulls;
}();

void tint(Colour& colour, std::span<const Pull> pulls);  // One tick for each pull.
void tint(Colour& colour, const Pull& pull, int ticks);
void fade(Colour& colour, const Colour& base);

}  // namespace cogas::tribal_village
