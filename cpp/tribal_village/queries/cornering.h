// A fix that needs no reward: a villager who walks into a corner ends on the same cell, wherever it started.
#pragma once
#include <vector>

#include "tribal_village/queries/particle_filter.h"

namespace cogas::tribal_village {

// What the ticks of a walk into a corner are weighed against.
struct Cornering {
  float search = 0;  // The ticks that each wrong hypothesis costs at the goal.
  float tumor = 0;   // The ticks that it would give to avoid one unseen tumor on its way.
  int steps = 0;     // The longest walk that it considers.
};

// The steps into a corner, of a house, the river bank or the border, that most shorten the search for `goal`.
// There are none if it is better to search at once.
std::vector<Direction> corner(const ParticleFilter& filter, const DistanceField& goal, Cornering costs);

}  // namespace cogas::tribal_village
