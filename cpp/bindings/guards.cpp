#include "bindings/guards.h"

#include "bindings/refusals.h"

namespace py = pybind11;

namespace cogas::bindings {
namespace {

// `Class.__new__(Class)`, and a pickle that fails to load, give an object whose constructor has not run. On its first
// use pybind11 would allocate raw memory for it and carry on; this raises TypeError in place of that allocation.
void refuse_unbuilt_objects(py::detail::type_info& bound) {
  bound.operator_new = [](size_t) -> void* { throw py::type_error("this object has not been initialised"); };
}

// Pickle protocols 0 and 1 would otherwise fail for want of such an object.
void reduce_as_protocol_2(py::handle type) {
  const auto reduce = [](py::handle self, py::handle) {
    return py::module_::import("builtins").attr("object").attr("__reduce_ex__")(self, 2);
  };
  type.attr("__reduce_ex__") = py::cpp_function(reduce, py::name("__reduce_ex__"), py::is_method(type));
}

// A function's `__self__` is pybind11's record of it, whose class aborts the process if it is called.
void refuse_new_function_records() {
  const py::handle type(reinterpret_cast<PyObject*>(py::detail::get_function_record_PyTypeObject()));
  const py::cpp_function refuse([](const py::args&, const py::kwargs&) { throw py::type_error("cannot create this"); });
  type.attr("__new__") = refuse;
  type.attr("__init__") = refuse;
}

// A method that names no arguments would take None for `self`, and follow a null pointer.
void refuse_none_as_self(py::detail::function_record* overload) {
  for (; overload != nullptr; overload = overload->next) {
    if (overload->is_method && overload->args.empty()) {
      overload->args.emplace_back(nullptr, nullptr, py::handle(), /*convert=*/true, /*none=*/false);
    }
  }
}

void guard_function(py::handle member) {
  if (PyObject_TypeCheck(member.ptr(), &PyProperty_Type) != 0) {
    guard_function(member.attr("fget"));
    guard_function(member.attr("fset"));
  } else if (py::isinstance<py::staticmethod>(member)) {
    guard_function(member.attr("__func__"));
  } else if (const py::handle function = py::detail::get_function(member);
             PyCFunction_Check(function.ptr()) != 0 && PyCFunction_GET_SELF(function.ptr()) != nullptr) {
    if (auto* record = py::detail::function_record_ptr_from_PyObject(PyCFunction_GET_SELF(function.ptr()))) {
      refuse_none_as_self(record);
      shorten_refusals(*reinterpret_cast<PyCFunctionObject*>(function.ptr())->m_ml);
    }
  }
}

// All native classes look alike to Python, which would let an object of one be turned into another.
void refuse_change_of_class(PyTypeObject& type) {
  const py::module_ builtins = py::module_::import("builtins");
  py::handle(type.tp_dict)["__class__"] = builtins.attr("property")(builtins.attr("type"));
  PyType_Modified(&type);
}

// Takes a module or a class.
void guard_members(py::handle scope) {
  for (const py::handle member : py::list(scope.attr("__dict__").attr("values")())) {
    if (py::isinstance<py::module_>(member)) {
      guard_members(member);
    } else if (!PyType_Check(member.ptr())) {
      guard_function(member);
    } else if (auto* bound = py::detail::get_type_info(reinterpret_cast<PyTypeObject*>(member.ptr()))) {
      refuse_unbuilt_objects(*bound);
      reduce_as_protocol_2(member);
      guard_members(member);
      refuse_change_of_class(*bound->type);
    }
  }
}

}  // namespace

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

void guard(const py::module_& core) {
  guard_members(core);
  refuse_new_function_records();
}

}  // namespace cogas::bindings
