#include "bindings/refusals.h"

#include <algorithm>
#include <span>
#include <string>

namespace py = pybind11;

namespace cogas::bindings {
namespace {

constexpr std::size_t kMostArguments = 8;  // That a refusal shows.

struct Dispatch : py::cpp_function {
  using cpp_function::dispatcher;
};

std::string in_brief(py::handle value) {
  if (py::hasattr(value, "dtype") && py::hasattr(value, "shape")) {
    return py::str("{!s:.20}{}").format(value.attr("dtype"), py::list(value.attr("shape")));
  }
  const bool plain = value.is_none() || PyNumber_Check(value.ptr()) != 0 || py::len_hint(value) > 0;
  const py::str text = py::module_::import("reprlib").attr("repr")(value);
  return plain && py::len(text) <= 40 ? text : py::str(py::type::handle_of(value).attr("__name__"));
}

std::string parameters_of(const py::detail::function_record& overload) {
  py::object text = py::str(overload.signature);
  for (const auto& [wordy, plain] : {
           std::pair{R"( -> .*|(?<=^\()self: [\w.]+(, )?)", ""},
           {R"(typing\.SupportsInt( \| typing\.SupportsIndex)?)", "int"},
           {R"(typing\.SupportsFloat( \| typing\.SupportsIndex)?)", "float"},
           {R"(typing\.Annotated\[numpy\.typing\.ArrayLike, numpy\.(\w+)\])", R"(array of \1)"},
           {R"(\b([a-z_]+\.)+)", ""},
       }) {
    text = py::module_::import("re").attr("sub")(wordy, plain, text);
  }
  return py::str(text);
}

// The last of `arguments` have the `keywords`.
std::string refusal(const py::detail::function_record& function, std::span<PyObject* const> arguments,
                    const py::tuple& keywords) {
  std::string text = py::str(function.scope.attr("__name__"));
  text += function.is_constructor || *function.name == '\0' ? "" : std::string(".") + function.name;
  for (const auto* overload = &function; overload != nullptr; overload = overload->next) {
    text += (overload == &function ? " takes " : " or ") + parameters_of(*overload);
  }
  const std::size_t unnamed = arguments.size() - keywords.size();
  const std::size_t first = function.is_method && unnamed > 0 && py::isinstance(arguments[0], function.scope) ? 1 : 0;
  text += ", not (";
  for (std::size_t index = first; index < std::min(arguments.size(), kMostArguments); ++index) {
    text += index == first ? "" : ", ";
    text += index < unnamed ? "" : std::string(py::str(keywords[index - unnamed])) + "=";
    text += in_brief(arguments[index]);
  }
  return text + (arguments.size() > kMostArguments ? ", ...)" : ")");
}

PyObject* dispatch(PyObject* record, PyObject* const* arguments, std::size_t unnamed, PyObject* names) {
  try {
    PyObject* result = Dispatch::dispatcher(record, arguments, unnamed, names);
    if (result != nullptr || PyErr_ExceptionMatches(PyExc_TypeError) == 0) {
      return result;
    }
    py::error_already_set error;
    if (py::str(error.value()).contains("(): incompatible ")) {
      const auto keywords = names != nullptr ? py::reinterpret_borrow<py::tuple>(names) : py::tuple();
      const std::span all(arguments, PyVectorcall_NARGS(unnamed) + keywords.size());
      throw py::type_error(refusal(*py::detail::function_record_ptr_from_PyObject(record), all, keywords));
    }
    error.restore();
  } catch (const std::exception&) {  // pybind11's own refusal throws too, for a keyword that is not UTF-8.
    py::detail::try_translate_exceptions();
  }
  return nullptr;
}

}  // namespace

void shorten_refusals(PyMethodDef& function) {
  function.ml_meth = reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(dispatch));
}

}  // namespace cogas::bindings
