// Lantern's small values as Python sees them, with the checks that the native code relies on.
#pragma once
#include <pybind11/stl.h>

#include <cstdint>
#include <string>
#include <vector>

#include "bindings/arrays.h"
#include "lantern/world/world.h"

namespace cogas::bindings::for_lantern {

using Integers = Array<std::int64_t>;

inline int within(std::int64_t value, int lowest, int highest, const char* name) {
  if (value < lowest || value > highest) {
    throw pybind11::value_error(std::string(name) + " must be from " + std::to_string(lowest) + " to " +
                                std::to_string(highest) + ", not " + std::to_string(value));
  }
  return static_cast<int>(value);
}

inline int slot_from(std::int64_t slot) { return within(slot, 0, lantern::kSeats - 1, "slot"); }

inline lantern::Point pixel_from(std::int64_t x, std::int64_t y) {
  return {within(x, 0, lantern::kWidth - 1, "x"), within(y, 0, lantern::kHeight - 1, "y")};
}

inline lantern::Point pixel_from(std::span<const std::int64_t> row) { return pixel_from(row[0], row[1]); }

inline lantern::Lantern lantern_from(std::span<const std::int64_t> row) {
  return {pixel_from(row), lantern::wrapped(static_cast<int>(row[2] % lantern::kFullTurn))};
}

inline lantern::Crate crate_from(std::span<const std::int64_t> row) {
  const int state = within(row[2], 0, static_cast<int>(lantern::CrateState::kBroken), "a crate's state");
  return {pixel_from(row), static_cast<lantern::CrateState>(state)};
}

// An order is six numbers: intent, x, y, crate, aim and crawl.
inline constexpr int kOrderWidth = 6;

inline lantern::Order order_from(std::span<const std::int64_t> row) {
  return {static_cast<lantern::Intent>(within(row[0], 0, static_cast<int>(lantern::Intent::kHold), "intent")),
          pixel_from(row[1], row[2]), within(row[3], lantern::kNone, lantern::kCrates - 1, "crate"),
          static_cast<lantern::Aim>(within(row[4], 0, static_cast<int>(lantern::Aim::kTrack), "aim")), row[5] != 0};
}

// Turns each row of `width` values into a native one.
template <class Convert>
auto rows_from(std::span<const std::int64_t> values, size_t width, Convert convert) {
  std::vector<decltype(convert(values))> rows;
  rows.reserve(values.size() / width);
  for (; !values.empty(); values = values.subspan(width)) rows.push_back(convert(values.first(width)));
  return rows;
}

inline std::vector<lantern::Point> pixels_from(const Integers& array, const char* name) {
  return rows_from(values_of(array, name, {kAnyLength, 2}), 2, [](auto row) { return pixel_from(row); });
}

void bind_lantern_scene(pybind11::module_& module);
void bind_lantern_orders(pybind11::module_& module, pybind11::class_<lantern::World>& world);
void bind_lantern_lookahead(pybind11::module_& module);

}  // namespace cogas::bindings::for_lantern

namespace pybind11::detail {

// A point is a pair. Python can pass only one that is on the floor.
template <>
struct type_caster<cogas::lantern::Point> {
  PYBIND11_TYPE_CASTER(cogas::lantern::Point, const_name("tuple[int, int]"));

  bool load(handle source, bool convert) {
    make_caster<std::pair<std::int64_t, std::int64_t>> pair;
    if (!pair.load(source, convert)) return false;
    const auto [x, y] = static_cast<std::pair<std::int64_t, std::int64_t>>(pair);
    value = cogas::bindings::for_lantern::pixel_from(x, y);
    return true;
  }

  static handle cast(cogas::lantern::Point point, return_value_policy /*policy*/, handle /*parent*/) {
    return make_tuple(point.x, point.y).release();
  }
};

}  // namespace pybind11::detail
