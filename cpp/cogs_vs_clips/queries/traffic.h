// Getting past other cogs. Cogs block each other, and two that plan alike dodge in mirror image for ever.
#pragma once

#include <array>
#include <optional>
#include <random>
#include <vector>

#include "cogs_vs_clips/queries/memory.h"

namespace cogas::cogs_vs_clips {

// An action is 0 to wait, or 1 more than a direction of kSteps.
inline constexpr int kActions = 5;
constexpr Cell moved(Cell cell, int action) { return action == 0 ? cell : cell + grid::kSteps[action - 1]; }

class Traffic {
 public:
  explicit Traffic(const Memory& memory) : memory_(&memory) {}  // `memory` must outlive it.

  // Passes an action through, but waits or steps aside at random while the cog is held up by another. Throws
  // std::invalid_argument for a number that is no action.
  int steer(int action);

  // In place of steer: what it would draw from, or nothing if the cog is not held up.
  std::vector<int> dodges(int action);

  // The moves onto floor that no cog stands on.
  [[nodiscard]] std::vector<int> open_moves() const;

 private:
  bool is_held_up(int action);

  const Memory* memory_;
  std::array<std::optional<Cell>, 3> trail_;  // The cells from which it last tried to step.
  std::optional<std::mt19937> random_;        // Seeded by the slot, once that is known.
};

}  // namespace cogas::cogs_vs_clips
