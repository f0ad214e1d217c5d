#include <pybind11/pybind11.h>

#include "bindings/guards.h"

namespace py = pybind11;

namespace cogas::bindings {

// The bindings are compiled as one unit, so each game's have a namespace of their own.
namespace for_grid {
void bind_grid(py::module_& core);
}
namespace for_cogs_vs_clips {
void bind_cogs_vs_clips(py::module_& core);
}
namespace for_lantern {
void bind_lantern(py::module_& core);
}
namespace for_polyworld {
void bind_polyworld(py::module_& core);
}
namespace for_tribal_village {
void bind_tribal_village(py::module_& core);
void bind_tribal_village_queries(py::module_& core);
}  // namespace for_tribal_village

}  // namespace cogas::bindings

PYBIND11_MODULE(_core, module) {
  module.doc() = "The native worlds and geometry of cogas.";
  cogas::bindings::refuse_bare_base_objects();
  cogas::bindings::for_grid::bind_grid(module);
  cogas::bindings::for_lantern::bind_lantern(module);
  cogas::bindings::for_cogs_vs_clips::bind_cogs_vs_clips(module);
  cogas::bindings::for_polyworld::bind_polyworld(module);
  cogas::bindings::for_tribal_village::bind_tribal_village(module);
  cogas::bindings::for_tribal_village::bind_tribal_village_queries(module);
  cogas::bindings::guard(module);
}
