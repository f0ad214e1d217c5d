// A turn's orders on their way into a world. What was installed comes back as rows of a slot and its order, packed.
#include <pybind11/typing.h>

#include "bindings/lantern_types.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_lantern {
namespace {

using namespace lantern;

using Fields = std::array<std::int64_t, kOrderWidth>;
using Orders = std::vector<std::pair<int, Order>>;

Fields fields_of(const Order& order) {
  return {static_cast<int>(order.intent), order.target.x, order.target.y, order.crate, static_cast<int>(order.aim),
          static_cast<int>(order.crawl)};
}

py::bytes play(World& world, const Orders& orders) {
  std::vector<std::int16_t> installed;
  installed.reserve(orders.size() * (1 + kOrderWidth));
  for (const auto& [slot, order] : orders) {
    installed.push_back(static_cast<std::int16_t>(slot));
    for (const auto field : fields_of(world.give(slot, order))) installed.push_back(static_cast<std::int16_t>(field));
  }
  world.run(kTurnTicks);
  return {reinterpret_cast<const char*>(installed.data()), installed.size() * sizeof(std::int16_t)};
}

// Reads the wire's dictionaries where they hold exact names, whole numbers and no text. Python reads all others.
class PlainOrders {
 public:
  using Codes = py::typing::Dict<py::object, int>;

  PlainOrders(Codes intents, Codes crates, Codes aims)
      : intents_(std::move(intents)), crates_(std::move(crates)), aims_(std::move(aims)) {}

  [[nodiscard]] std::optional<py::bytes> play_if_plain(World& world, const py::typing::List<py::object>& raw) const {
    if (raw.size() != kSeats || world.done()) return std::nullopt;
    Orders orders;
    orders.reserve(kSeats);
    for (const int slot : world.asked()) {
      const auto order = read(raw[slot], world.cog(slot).pixel());
      if (!order) return std::nullopt;
      orders.emplace_back(slot, *order);
    }
    return play(world, orders);
  }

 private:
  // Interned, so that a dictionary mostly finds it by its address.
  static py::str key(const char* name) { return py::reinterpret_steal<py::str>(PyUnicode_InternFromString(name)); }

  static py::handle field(py::handle order, py::handle name) {
    PyObject* const value = PyDict_GetItem(order.ptr(), name.ptr());
    return value == nullptr ? Py_None : value;
  }

  static std::optional<int> number(py::handle value) {
    int overflow = 0;
    if (!value || !PyLong_CheckExact(value.ptr())) return std::nullopt;
    const auto whole = PyLong_AsLongAndOverflow(value.ptr(), &overflow);
    return overflow == 0 ? std::optional<int>(std::clamp<decltype(+whole)>(whole, -1, kWidth)) : std::nullopt;
  }

  static std::optional<int> code(py::handle name, const py::dict& codes) {
    const bool plain = name.is_none() || PyUnicode_CheckExact(name.ptr());
    return plain ? number(PyDict_GetItem(codes.ptr(), name.ptr())) : std::nullopt;
  }

  static std::optional<Point> point(py::handle pair) {
    PyObject* const raw = pair.ptr();
    if (!(PyList_CheckExact(raw) || PyTuple_CheckExact(raw)) || PySequence_Fast_GET_SIZE(raw) != 2) return std::nullopt;
    const auto x = number(PySequence_Fast_GET_ITEM(raw, 0));
    const auto y = number(PySequence_Fast_GET_ITEM(raw, 1));
    return x && y ? std::optional<Point>({*x, *y}) : std::nullopt;
  }

  static bool blank(py::handle text) {
    return text.is_none() || (PyUnicode_CheckExact(text.ptr()) && PyUnicode_GetLength(text.ptr()) == 0);
  }

  [[nodiscard]] std::optional<Order> read(const py::object& order, Point own_pixel) const {
    if (!PyDict_CheckExact(order.ptr()) || !blank(field(order, note_)) || !blank(field(order, say_)))
      return std::nullopt;
    const auto target = field(order, target_).is_none() ? own_pixel : point(field(order, target_));
    const auto intent = code(field(order, intent_), intents_);
    const auto crate = code(field(order, crate_), crates_);
    const auto aim = code(field(order, aim_), aims_);
    const py::handle crawl = field(order, crawl_);
    if (!target || !intent || !crate || !aim || !(crawl.is_none() || PyBool_Check(crawl.ptr()))) return std::nullopt;
    const Point at = inset(*target);
    return order_from(Fields{*intent, at.x, at.y, *crate, *aim, crawl.ptr() == Py_True ? 1 : 0});
  }

  py::dict intents_, crates_, aims_;
  py::str intent_ = key("intent"), target_ = key("target"), crate_ = key("crate"), aim_ = key("aim");
  py::str crawl_ = key("crawl"), note_ = key("note"), say_ = key("say");
};

}  // namespace

void bind_lantern_orders(py::module_& module, py::class_<lantern::World>& world) {
  world
      .def(
          "give",
          [](World& self, int slot, const Fields& order) {
            const auto [intent, x, y, crate, aim, crawl] = fields_of(self.give(slot_from(slot), order_from(order)));
            return std::tuple(intent, x, y, crate, aim, crawl);
          },
          "slot"_a, "order"_a, "Installs an order and returns it as repaired.")
      .def(
          "walk",
          [](World& self, int slot, const Fields& order) {
            self.give(slot_from(slot), order_from(order));
            self.walk(slot, std::clamp(self.act_ticks_left() - 1, 0, kTurnTicks));
          },
          "slot"_a, "order"_a,
          "Plays a turn of one cog, while the others stand still. It stops short of the act's end.")
      .def(
          "play",
          [](World& self, const std::vector<std::pair<int, Fields>>& rows) {
            Orders orders;
            for (const auto& [slot, fields] : rows) orders.emplace_back(slot_from(slot), order_from(fields));
            return play(self, orders);
          },
          "orders"_a,
          "Plays a turn by slots' orders. Returns each slot and its order as repaired, in 16-bit integers.");
  py::class_<PlainOrders>(module, "PlainOrders", "Takes the number of each intent, crate and aim by its name.")
      .def(py::init<PlainOrders::Codes, PlainOrders::Codes, PlainOrders::Codes>(), "intents"_a, "crates"_a, "aims"_a)
      .def("play", &PlainOrders::play_if_plain, "world"_a, "orders"_a,
           "`World.play` for six wire orders. None, with nothing played, unless all that count need no reading in "
           "Python.");
}

}  // namespace cogas::bindings::for_lantern
