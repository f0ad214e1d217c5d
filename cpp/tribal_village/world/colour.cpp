#include "tribal_village/world/colour.h"

#include <cmath>

#include "tribal_village/world/bits.h"

namespace cogas::tribal_village {
namespace {

// A tick reads each channel as whole thousandths, moves it within these bounds and writes it back as a float.
constexpr int kDarkest = 300;
constexpr int kBrightest = 1200;
constexpr int read(float channel) { return static_cast<int>(channel * 1000); }
constexpr float written(int level) { return static_cast<float>(level) / 1000; }
constexpr int moved(int level, int step) { return std::clamp(level + step, kDarkest, kBrightest); }

// Eight levels, all from 502 to 511 or from 1004 to 1022, are read back one lower than they were written.
constexpr auto kReadBack = [] {
  std::array<int16_t, kBrightest + 1> levels{};
  for (int level = 0; level <= kBrightest; ++level) {
    levels[level] = static_cast<int16_t>(read(written(level)));
  }
  return levels;
}();
constexpr bool all_read_back(int low, int high) { return (high < 502 || low > 511) && (high < 1004 || low > 1022); }

// A cell under a weaker pull is left alone.
bool is_felt(const Pull& pull) {
  const auto strong = [&](int channel) { return static_cast<unsigned>(pull.channels[channel] + 4) > 8; };
  return any(strong(0), strong(1), strong(2));
}

}  // namespace

void tint(Colour& colour, std::span<const Pull> pulls) {
  std::array reads{read(colour[0]), read(colour[1]), read(colour[2])};
  std::array<int, 3> levels{};
  for (const Pull& pull : pulls) {
    if (is_felt(pull)) {
      for (int channel = 0; channel < 3; ++channel) {
        levels[channel] = moved(reads[channel], pull.channels[channel] / 10);
        reads[channel] = kReadBack[levels[channel]];
      }
    }
  }
  if (levels[0] != 0) {
    colour = {written(levels[0]), written(levels[1]), written(levels[2])};
  }
}

void tint(Colour& colour, const Pull& pull, int ticks) {
  if (ticks == 0 || !is_felt(pull)) {
    return;
  }
  for (int channel = 0; channel < 3; ++channel) {
    const int step = pull.channels[channel] / 10;
    int level = moved(read(colour[channel]), step);
    const int summed = moved(level, (ticks - 1) * step);
    if (all_read_back(std::min(level, summed), std::max(level, summed))) {
      level = summed;
    } else {
      for (int tick = 1; tick < ticks; ++tick) {
        level = moved(kReadBack[level], step);
      }
    }
    colour[channel] = written(level);
  }
}

void fade(Colour& colour, const Colour& base) {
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
