// Closes the ways in which pybind11 lets a Python call crash the process.
#pragma once
#include <pybind11/pybind11.h>

namespace cogas::bindings {

void refuse_bare_base_objects();            // Before any class is bound, since each inherits its way to make objects.
void guard(const pybind11::module_& core);  // After all have been.

}  // namespace cogas::bindings
