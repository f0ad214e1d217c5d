#include <pybind11/pybind11.h>

namespace py = pybind11;

namespace cogas::bindings {

// One function for each folder of cpp/, defined in the file of that name here.
void bind_cogs_vs_clips(py::module_& core);
void bind_grid(py::module_& core);
void bind_lantern(py::module_& core);
void bind_polyworld(py::module_& core);
void bind_tribal_village(py::module_& core);
void bind_tribal_village_queries(py::module_& core);

namespace {

// `Class.__new__(Class)`, and a pickle that fails to load, give an object whose constructor has not run. On its first
// use pybind11 would allocate raw memory for it and carry on; this raises TypeError in place of that allocation.
void refuse_unbuilt_objects(py::detail::type_info& bound) {
  bound.operator_new = [](size_t) -> void* { throw py::type_error("this object has not been initialised"); };
}

// An object of pybind11's base class, or of a Python class that derives from it alone, cannot be laid out: pybind11
// throws through Python's C code, which aborts the process. `Class.__base__()` and pickle protocols 0 and 1 ask for
// one.
void refuse_bare_base_objects() {
  auto* base = reinterpret_cast<PyTypeObject*>(py::detail::get_internals().instance_base);
  base->tp_new = [](PyTypeObject* type, PyObject* arguments, PyObject* keywords) -> PyObject* {
    if (py::detail::all_type_info(type).empty()) {
      PyErr_Format(PyExc_TypeError, "cannot create '%.100s' instances", type->tp_name);
      return nullptr;
    }
    return py::detail::pybind11_object_new(type, arguments, keywords);
  };
}

// Pickle protocols 0 and 1 would otherwise fail for want of such an object.
void reduce_as_protocol_2(py::handle type) {
  const auto reduce = [](py::handle self, py::handle) {
    return py::module_::import("builtins").attr("object").attr("__reduce_ex__")(self, 2);
  };
  type.attr("__reduce_ex__") = py::cpp_function(reduce, py::name("__reduce_ex__"), py::is_method(type));
}

void guard_classes(const py::module_& module) {
  for (const auto& [name, member] : module.attr("__dict__").cast<py::dict>()) {
    if (py::isinstance<py::module_>(member)) {
      guard_classes(member.cast<py::module_>());
    } else if (PyType_Check(member.ptr())) {
      if (auto* bound = py::detail::get_type_info(reinterpret_cast<PyTypeObject*>(member.ptr()))) {
        refuse_unbuilt_objects(*bound);
        reduce_as_protocol_2(member);
      }
    }
  }
}

}  // namespace
}  // namespace cogas::bindings

PYBIND11_MODULE(_core, module) {
  module.doc() = "The native worlds and geometry of cogas.";
  cogas::bindings::refuse_bare_base_objects();  // First, since a class inherits its way to make objects.
  cogas::bindings::bind_grid(module);
  cogas::bindings::bind_lantern(module);
  cogas::bindings::bind_cogs_vs_clips(module);
  cogas::bindings::bind_polyworld(module);
  cogas::bindings::bind_tribal_village(module);
  cogas::bindings::bind_tribal_village_queries(module);
  cogas::bindings::guard_classes(module);
}
