// The Vault, Lantern's only map. Its coordinates are those of Metta-AI/cogame-lantern.
#pragma once
#include <array>
#include <cstdint>
#include <vector>

#include "lantern/world/plane.h"

namespace cogas::lantern {

inline constexpr int kWidth = 1235;
inline constexpr int kHeight = 659;
inline constexpr Point kSize{kWidth, kHeight};
inline constexpr int kWallBody = 6;    // A cog meets walls and other cogs this far from its pixel.
inline constexpr int kCrateHalf = 24;  // A crate covers its centre - 24 .. centre + 23 on both axes.
inline constexpr int kTeamSize = 3;
inline constexpr int kCrates = 10;

inline constexpr auto kObstacles = std::to_array<Rect>(
    {{0, 0, 16, 659},     {0, 0, 1235, 16},    {0, 643, 1235, 16},  {120, 470, 16, 100},  {150, 180, 16, 120},
     {188, 230, 128, 16}, {188, 246, 16, 60},  {188, 353, 16, 60},  {188, 413, 128, 16},  {260, 60, 48, 48},
     {300, 230, 16, 199}, {380, 430, 47, 16},  {380, 446, 16, 67},  {380, 513, 141, 16},  {392, 132, 48, 48},
     {392, 479, 48, 48},  {430, 300, 220, 16}, {474, 430, 47, 16},  {505, 446, 16, 67},   {585, 343, 220, 16},
     {714, 130, 141, 16}, {714, 146, 16, 67},  {714, 213, 47, 16},  {795, 132, 48, 48},   {795, 479, 48, 48},
     {808, 213, 47, 16},  {839, 146, 16, 67},  {919, 230, 16, 199}, {919, 230, 128, 16},  {919, 413, 128, 16},
     {927, 551, 48, 48},  {1031, 246, 16, 60}, {1031, 353, 16, 60}, {1069, 359, 16, 120}, {1099, 89, 16, 100},
     {1219, 0, 16, 659}});
inline constexpr auto kPenSides = std::to_array<Rect>({{558, 545, 8, 110}, {670, 545, 8, 110}});
inline constexpr Rect kPen{558, 545, 120, 110};
inline constexpr Rect kDoor{558, 545, 120, 8};
inline constexpr Point kCentre{617, 329};
inline constexpr Point kCaughtPen{617, 620};
inline constexpr auto kHiderSpawns = std::to_array<Point>({{150, 110}, {617, 110}, {1085, 110}});
inline constexpr auto kSeekerSpawns = std::to_array<Point>({{588, 600}, {617, 600}, {646, 600}});
inline constexpr auto kCrateStarts = std::to_array<Point>({{150, 329},
                                                           {1085, 330},
                                                           {250, 290},
                                                           {985, 369},
                                                           {450, 380},
                                                           {785, 279},
                                                           {300, 180},
                                                           {935, 479},
                                                           {617, 270},
                                                           {618, 389}});

// An alcove, with the two ends of its opening.
struct Nook {
  Point anchor, from, to;
};

inline constexpr auto kNooks = std::to_array<Nook>({{{240, 329}, {196, 306}, {196, 353}},
                                                    {{450, 490}, {427, 446}, {474, 446}},
                                                    {{995, 329}, {1039, 306}, {1039, 353}}});

// The percentage of a nook's opening that a crate with this centre screens.
int coverage(const Nook& nook, Point crate);

constexpr bool on_floor(Point pixel) {
  return static_cast<unsigned>(pixel.x) < kWidth && static_cast<unsigned>(pixel.y) < kHeight;
}

// The nearest pixel that is at least `margin` from the floor's edges.
constexpr Point inset(Point pixel, int margin = 0) {
  return {std::clamp(pixel.x, margin, kWidth - 1 - margin), std::clamp(pixel.y, margin, kHeight - 1 - margin)};
}

// Columns and rows are grouped in bands of 8 px. Any coordinate has one, so tables by band need no check of bounds.
inline constexpr unsigned kBands = 256;
constexpr unsigned band_of(int coordinate) { return static_cast<unsigned>(coordinate) / 8 % kBands; }

// Where the walls leave room for a body that reaches so many pixels before and after its own, on both axes.
class Room {
 public:
  static constexpr int kLeeway = 3;

  static const Room& for_cogs();
  static const Room& for_crates();

  [[nodiscard]] bool at(Point pixel) const { return (line<kX>(pixel) & bit(kLeeway)) != 0; }

  // A bit for each pixel with room, from kLeeway before this one on the axis to kLeeway after it.
  template <Axis kAxis>
  [[nodiscard]] unsigned line(Point pixel) const {
    if (!on_floor(pixel)) [[unlikely]] {
      return 0;
    }
    const unsigned along = pixel[kAxis];
    return lines_[kAxis][word_of(kAxis, along / kWordStep, pixel[across(kAxis)])] >> (along % kWordStep) &
           (bit(2 * kLeeway + 1) - 1);
  }

  // If true, there is room everywhere within kLeeway of the pixel on both axes.
  [[nodiscard]] bool all_round(Point pixel) const { return roomy_[band_of(pixel.y)][band_of(pixel.x)]; }

 private:
  // Words overlap, so that any line lies within one. Neighbouring lines are neighbours in memory.
  static constexpr unsigned kWordStep = 16;
  static unsigned word_of(Axis axis, unsigned step, unsigned line) { return step * kSize[across(axis)] + line; }

  Room(int before, int after);

  std::array<std::vector<std::uint32_t>, 2> lines_;
  std::array<std::array<bool, kBands>, kBands> roomy_{};
};

}  // namespace cogas::lantern
