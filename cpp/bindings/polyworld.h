#pragma once
#include <pybind11/pybind11.h>

#include "bindings/locked.h"
#include "cogs_vs_clips/world/world.h"

namespace cogas::bindings::for_polyworld {

// What Python knows as cogas.cogs_vs_clips.Mirror.
using LockedWorld = Locked<cogs_vs_clips::polyworld::World>;

void bind_polyworld_training(pybind11::module_& module);

}  // namespace cogas::bindings::for_polyworld
