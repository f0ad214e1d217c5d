#pragma once
#include <pybind11/pybind11.h>

#include <cstdint>

#include "bindings/locked.h"
#include "cogs_vs_clips/world/world.h"

namespace cogas::bindings {

// What Python knows as cogas.cogs_vs_clips.Mirror.
using LockedWorld = Locked<cogs_vs_clips::polyworld::World>;

// The game reads a seed's 32 bits as signed in some places and as unsigned in others, so either reading is taken.
inline std::int32_t seed_of(const char* name, std::int64_t seed) {
  if (seed < INT32_MIN || seed > UINT32_MAX) {
    throw pybind11::value_error(std::string(name) + " must fit in 32 bits, unlike " + std::to_string(seed));
  }
  return static_cast<std::int32_t>(seed);
}

}  // namespace cogas::bindings
