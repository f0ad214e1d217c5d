#pragma once
#include <pybind11/pybind11.h>

namespace cogas::bindings {

// pybind11 refuses arguments of the wrong type by printing them whole. After this, the function that it has bound says
// in one line what it takes and what it was given. A call that succeeds costs no more.
void shorten_refusals(PyMethodDef& function);

}  // namespace cogas::bindings
