// The ships' rule of attack, applied to the junctions that a cog knows.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cogs_vs_clips/queries/records.h"

namespace cogas::cogs_vs_clips {

using Victims = std::vector<std::optional<Cell>>;  // By ship.

// Each ship scrambles a junction of the Cogs alone and captures a neutral one, in the rules' order. Returns those
// scrambled. Where the game would draw lots between two at the same rounded distance, this takes the nearer.
Victims play_wave(const Rules& rules, std::span<Junction> junctions);

}  // namespace cogas::cogs_vs_clips
