// The ships' rule of attack, applied to the junctions that a cog knows.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "cogs_vs_clips/world/rules.h"

namespace cogas::cogs_vs_clips {

using Victims = std::array<std::optional<Cell>, kShips.size()>;

// Each ship scrambles a junction of the Cogs alone, and then each captures a neutral one. Returns those scrambled.
// Where the game would draw lots between two at the same rounded distance, this takes the nearer.
Victims play_wave(std::span<Junction> junctions);

}  // namespace cogas::cogs_vs_clips
