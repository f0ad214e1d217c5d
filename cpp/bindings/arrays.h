#pragma once
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

// pybind11's own refusal of an argument lists every signature and prints the whole array. This one names the two types.
template <class T>
struct pybind11::detail::pyobject_caster<pybind11::array_t<T, pybind11::array::c_style>> {
  using Type = array_t<T, array::c_style>;
  PYBIND11_TYPE_CASTER(Type, handle_type_name<Type>::name);

  bool load(handle source, bool convert) {
    if (!convert && !Type::check_(source)) {
      return false;
    }
    value = Type::ensure(source);
    if (!value) {
      const object given = isinstance<array>(source) ? source.attr("dtype") : type::handle_of(source).attr("__name__");
      throw type_error("expected an array of " + std::string(str(dtype::of<T>())) + ", not " +
                       (isinstance<array>(source) ? "one of " : "this ") + std::string(str(given)).substr(0, 60));
    }
    return true;
  }

  static handle cast(const handle& source, return_value_policy /*policy*/, handle /*parent*/) {
    return source.inc_ref();
  }
};

namespace cogas::bindings {

// A contiguous array. As an argument, it refuses an array of another type whose values a cast could change.
template <class T>
using Array = pybind11::array_t<T, pybind11::array::c_style>;

inline constexpr pybind11::ssize_t kAnyLength = -1;

inline std::string shape_text(std::span<const pybind11::ssize_t> shape) {
  std::string text;
  for (const auto length : shape) {
    text += (text.empty() ? "" : ", ") + (length == kAnyLength ? "n" : std::to_string(length));
  }
  return "[" + text + "]";
}

// The values of `array` in row order. Raises ValueError, naming the argument, unless the array has this shape.
template <class T>
std::span<const T> values_of(const Array<T>& array, std::string_view name,
                             std::initializer_list<pybind11::ssize_t> shape) {
  const std::span actual(array.shape(), static_cast<size_t>(array.ndim()));
  if (!std::ranges::equal(shape, actual, [](auto wanted, auto got) { return wanted == kAnyLength || wanted == got; })) {
    throw pybind11::value_error(std::string(name) + " must have shape " + shape_text(shape) + ", not " +
                                shape_text(actual));
  }
  return {array.data(), static_cast<size_t>(array.size())};
}

// Takes an array or sequence of any integer type whose values are 0 to `highest`, and raises TypeError or ValueError
// otherwise. An array of bytes is taken as it is, for the world to check.
inline Array<std::uint8_t> action_array(const pybind11::object& actions, std::uint8_t highest = UINT8_MAX) {
  if (pybind11::isinstance<Array<std::uint8_t>>(actions)) {
    return pybind11::reinterpret_borrow<Array<std::uint8_t>>(actions);
  }
  const auto array = pybind11::array::ensure(actions);
  if (!array || (array.dtype().kind() != 'i' && array.dtype().kind() != 'u')) {
    throw pybind11::type_error("actions must be an array of integers");
  }
  constexpr int kCast = pybind11::array::c_style | pybind11::array::forcecast;
  const pybind11::array_t<std::int64_t, kCast> wide(array);
  if (std::any_of(wide.data(), wide.data() + wide.size(),
                  [=](std::int64_t each) { return each < 0 || each > highest; })) {
    throw pybind11::value_error("actions must be from 0 to " + std::to_string(highest));
  }
  return {pybind11::array_t<std::uint8_t, kCast>(wide)};
}

// A new array that holds a copy of `values`, so that the caller may keep it.
template <class T>
Array<T> copy_of(const T* values, std::initializer_list<pybind11::ssize_t> shape) {
  Array<T> array(shape);
  std::copy_n(values, array.size(), array.mutable_data());
  return array;
}

}  // namespace cogas::bindings
