// Cells and grids as Python sees them: a cell is (row, col), and a grid is an array [rows, cols].
#pragma once
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "bindings/arrays.h"
#include "grid/grid.h"

template <>
struct pybind11::detail::type_caster<cogas::grid::Cell> {
  PYBIND11_TYPE_CASTER(cogas::grid::Cell, const_name("tuple[int, int]"));

  bool load(handle source, bool convert) {
    make_caster<std::pair<int, int>> pair;
    if (!pair.load(source, convert)) {
      return false;
    }
    std::tie(value.row, value.col) = cast_op<std::pair<int, int>>(pair);
    return true;
  }

  static handle cast(cogas::grid::Cell cell, return_value_policy /*policy*/, handle /*parent*/) {
    return pybind11::make_tuple(cell.row, cell.col).release();
  }
};

namespace cogas::bindings {

// Raises ValueError, naming the argument, unless the array has two axes and is within the limits of a grid.
template <class T>
grid::Grid<std::uint8_t> bytes_of(const Array<T>& array, std::string_view name) {
  static_assert(sizeof(T) == 1);
  const auto values = std::as_bytes(values_of(array, name, {kAnyLength, kAnyLength}));
  grid::Grid<std::uint8_t> result(grid::Shape(array.shape(0), array.shape(1)));
  for (int row = 0; row < result.shape().rows(); ++row) {
    const auto target = std::as_writable_bytes(result.row(row));
    std::ranges::copy(values.subspan(row * target.size(), target.size()), target.begin());
  }
  return result;
}

template <class T>
Array<T> copy_of(const grid::Grid<T>& values) {
  const grid::Shape shape = values.shape();
  Array<T> array({shape.rows(), shape.cols()});
  T* end = array.mutable_data();
  for (int row = 0; row < shape.rows(); ++row) {
    end = std::ranges::copy(values.row(row), end).out;
  }
  return array;
}

}  // namespace cogas::bindings
