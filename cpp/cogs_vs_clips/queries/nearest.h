// The nearest known thing of a kind, in a straight line from the cog. Ties go to the one found first.
#pragma once

#include <optional>

#include "cogs_vs_clips/queries/memory.h"

namespace cogas::cogs_vs_clips {

std::optional<Cell> nearest_mine(const Memory& memory, int element);
std::optional<Cell> nearest_junction(const Memory& memory, Owner owner, bool in_range_only);
Cell nearest_depot(const Memory& memory);  // The hub, or a junction that scores.

// Of the cells inside the map's outermost ring that have never been in view. Ties go to the first in reading order.
std::optional<Cell> nearest_unseen(const Memory& memory);

}  // namespace cogas::cogs_vs_clips
