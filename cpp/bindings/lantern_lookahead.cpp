// A search that releases the GIL works on its own copy of the world.
#include <memory>

#include "bindings/lantern_types.h"
#include "lantern/queries/lookahead.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_lantern {
namespace {

using namespace lantern;

// Plans of equal length, from an array [plans, turns, 6].
class Plans {
 public:
  explicit Plans(const Integers& array)
      : orders_(rows_from(values_of(array, "plans", {kAnyLength, kAnyLength, kOrderWidth}), kOrderWidth, order_from)),
        count_(array.shape(0)),
        turns_(within(array.shape(1), 1, kMostTurns, "a plan's length")) {}

  [[nodiscard]] py::ssize_t count() const { return count_; }
  [[nodiscard]] py::ssize_t turns() const { return turns_; }
  [[nodiscard]] Plan operator[](py::ssize_t index) const { return Plan(orders_).subspan(index * turns_, turns_); }

 private:
  static constexpr int kMostTurns = 1000;

  std::vector<Order> orders_;
  py::ssize_t count_;
  py::ssize_t turns_;
};

// Fills a new array in row order.
class Writer {
 public:
  explicit Writer(std::initializer_list<py::ssize_t> shape) : array_(shape), next_(array_.mutable_data()) {}

  void write(std::initializer_list<int> values) { next_ = std::ranges::copy(values, next_).out; }
  [[nodiscard]] const Integers& array() const { return array_; }

 private:
  Integers array_;
  std::int64_t* next_;
};

std::pair<Integers, Integers> walks(const World& shared, int slot, const Integers& array, int samples) {
  const auto start = std::make_unique<const World>(shared);
  const Plans plans(array);
  slot = slot_from(slot);
  if (kTurnTicks % within(samples, 1, kTurnTicks, "samples") != 0) throw py::value_error("samples must divide 120");
  Writer poses({plans.count(), plans.turns() * samples, 3});
  Writer crates({plans.count(), kCrates, 3});
  {
    const py::gil_scoped_release release;
    for (py::ssize_t index = 0; index < plans.count(); ++index) {
      World world = *start;
      follow(world, slot, plans[index], kTurnTicks / samples,
             [&](const Cog& cog) { poses.write({cog.pixel().x, cog.pixel().y, cog.aim}); });
      for (const Crate& crate : world.scene().crates()) {
        crates.write({crate.centre.x, crate.centre.y, static_cast<int>(crate.state)});
      }
    }
  }
  return {poses.array(), crates.array()};
}

Integers bumps(const World& start, int slot, std::array<std::int64_t, kOrderWidth> order, const Integers& obstacles) {
  const std::array plan{order_from(order)};
  const auto centres = pixels_from(obstacles, "obstacles");
  slot = slot_from(slot);
  Writer ends({obstacles.shape(0), 2});
  for (const Point centre : centres) {
    World world = with_obstacle(start, centre);
    follow(world, slot, plan, kTurnTicks, [&](const Cog& cog) { ends.write({cog.pixel().x, cog.pixel().y}); });
  }
  return ends.array();
}

Array<bool> crate_fits(const Integers& centres) {
  const auto values = values_of(centres, "centres", {kAnyLength, 2});
  Array<bool> fits(centres.shape(0));
  const auto clipped = [](std::int64_t value) { return static_cast<int>(std::clamp<std::int64_t>(value, -1, kWidth)); };
  for (size_t index = 0; index < values.size() / 2; ++index) {
    fits.mutable_data()[index] = Room::for_crates().at({clipped(values[2 * index]), clipped(values[2 * index + 1])});
  }
  return fits;
}

Array<bool> open_map() {
  Array<bool> map({kRows, kCols});
  bool* out = map.mutable_data();
  for (int row = 0; row < kRows; ++row) out = std::ranges::copy(open_cells().row(row), out).out;
  return map;
}

Integers search(const HidingPlaces& places, int slot, const Integers& array) {
  const Plans plans(array);
  slot = slot_from(slot);
  Writer table({plans.count(), static_cast<py::ssize_t>(places.size()), 3});
  {
    const py::gil_scoped_release release;
    std::vector<HidingPlaces::Outcome> outcomes(places.size());
    for (py::ssize_t index = 0; index < plans.count(); ++index) {
      places.search(slot, plans[index], outcomes);
      for (const auto& outcome : outcomes) table.write({outcome.reached_after, outcome.cells_left, outcome.overshoot});
    }
  }
  return table.array();
}

}  // namespace

void bind_lantern_lookahead(py::module_& module) {
  module.def("walks", walks, "world"_a, "slot"_a, "plans"_a, "samples"_a,
             "Walks one cog through each plan. Returns its x, y and aim `samples` times a turn, and the last crates.");
  module.def("bumps", bumps, "world"_a, "slot"_a, "order"_a, "obstacles"_a,
             "For each obstacle, where an order would end with a crate fixed there.");
  module.def("crate_fits", crate_fits, "centres"_a, "Whether the walls leave room for a crate at each centre.");
  module.def("open_cells", open_map,
             "A map of the cells in which the walls leave room for a cog, if only at the edge.");
  module.def("with_obstacle", with_obstacle, "world"_a, "centre"_a,
             "A copy of the world with a crate fixed at `centre`.");
  py::class_<HidingPlaces>(module, "HidingPlaces",
                           "Up to 256 places where a hider may be, each as x, y and whether it is covered.")
      .def(py::init([](const World& world, const Integers& places) {
             return HidingPlaces(world, rows_from(values_of(places, "places", {kAnyLength, 3}), 3, [](auto row) {
                                   return HidingPlaces::Place{pixel_from(row), row[2] != 0};
                                 }));
           }),
           "world"_a, "places"_a)
      .def("search", search, "slot"_a, "plans"_a,
           "For each plan and place: the ticks until it is reached or -1, the cells left to walk, and the overshoot.");
}

}  // namespace cogas::bindings::for_lantern
