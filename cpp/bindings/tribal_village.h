#pragma once
#include <pybind11/pybind11.h>

#include "bindings/arrays.h"
#include "bindings/locked.h"
#include "tribal_village/world/mirror.h"

namespace cogas::bindings::for_tribal_village {

// What Python knows as Mirror.
using LockedMirror = Locked<tribal_village::Mirror>;

void bind_audit(pybind11::module_& module);
void bind_training(pybind11::module_& module, pybind11::class_<LockedMirror>& mirror);

}  // namespace cogas::bindings::for_tribal_village
