#pragma once
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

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

// A new array that holds a copy of `values`, so that the caller may keep it.
template <class T>
Array<T> copy_of(const T* values, std::initializer_list<pybind11::ssize_t> shape) {
  Array<T> array(shape);
  std::copy_n(values, array.size(), array.mutable_data());
  return array;
}

}  // namespace cogas::bindings
