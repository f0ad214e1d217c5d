// What a learning villager is shown. The league shows a seat none of this, but a seat can rebuild it in a mirror.
#pragma once
#include <span>

#include "tribal_village/world/world.h"

namespace cogas::tribal_village {

inline constexpr int kWindowRadius = 5;
inline constexpr int kWindowSide = 2 * kWindowRadius + 1;

struct WindowCell {
  Terrain terrain;
  uint8_t thing;   // 0 for nothing, else its Kind plus 1. Off the map is wall.
  uint8_t side;    // For a villager, lantern or house building: 1 if it is the viewer's team's, 2 if a rival's.
  uint8_t detail;  // A villager's hit points, 1 for an active tumor, or a building's cooldown: 255 while it is frozen.
};

using Window = std::array<std::array<WindowCell, kWindowSide>, kWindowSide>;  // Indexed [y][x].

struct Status {
  std::array<int16_t, kItems> items;
  int16_t hp;  // 0 while dead.
  int16_t facing;
  int16_t x, y;
  int16_t home_x, home_y;
  int16_t hearts;
  int16_t ticks_left;
};

// Writes one window and one status for each villager.
void observe(const World& world, std::span<Window> windows, std::span<Status> statuses);

}  // namespace cogas::tribal_village
