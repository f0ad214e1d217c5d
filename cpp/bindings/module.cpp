#include <pybind11/pybind11.h>

#include "bindings/guards.h"

namespace py = pybind11;

namespace cogas::bindings {

// One function for each folder of cpp/, defined in the file of that name here.
void bind_cogs_vs_clips(py::module_& core);
void bind_grid(py::module_& core);
void bind_lantern(py::module_& core);
void bind_polyworld(py::module_& core);
void bind_tribal_village(py::module_& core);
void bind_tribal_village_queries(py::module_& core);

}  // namespace cogas::bindings

PYBIND11_MODULE(_core, module) {
  module.doc() = "The native worlds and geometry of cogas.";
  cogas::bindings::refuse_bare_base_objects();
  cogas::bindings::bind_grid(module);
  cogas::bindings::bind_lantern(module);
  cogas::bindings::bind_cogs_vs_clips(module);
  cogas::bindings::bind_polyworld(module);
  cogas::bindings::bind_tribal_village(module);
  cogas::bindings::bind_tribal_village_queries(module);
  cogas::bindings::guard(module);
}
