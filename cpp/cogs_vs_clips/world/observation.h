// What the server sends a seat: tokens of location, feature and value.
#pragma once

#include <array>
#include <cstdint>

#include "cogs_vs_clips/world/world.h"

namespace cogas::cogs_vs_clips::polyworld {

inline constexpr int kTokens = 500;
inline constexpr int kTokenBytes = 3;
inline constexpr int kObservationBytes = kTokens * kTokenBytes;

// The tokens of one occupant of a cell, with their locations left at 0.
struct alignas(16) Phrase {
  std::array<std::uint8_t, 63> bytes;
  std::uint8_t size;
};

// Writes the observations of a world as it stands. The world must not change while this is in use.
class Observer {
 public:
  explicit Observer(const World& world);

  void observe(int slot, std::uint8_t* into) const;  // Writes kObservationBytes.

 private:
  const World& world_;
  std::array<Phrase, tile::kShip - tile::kCog> changing_;  // By tile from kCog on, as their own team sees them.
};

void observe(const World& world, std::uint8_t* into);  // Writes every seat's, in order.

}  // namespace cogas::cogs_vs_clips::polyworld
