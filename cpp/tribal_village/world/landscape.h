#pragma once
#include "tribal_village/world/board.h"

namespace cogas::tribal_village {

// Lays the river, bridges, wheat and trees of a seed on a fresh board.
void shape_landscape(Board& board, int seed);

}  // namespace cogas::tribal_village
