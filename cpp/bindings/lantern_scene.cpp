// Python cannot change a Scene, so its long queries may release the GIL.
#include <cstring>

#include "bindings/lantern_types.h"
#include "lantern/queries/survey.h"

namespace py = pybind11;
using namespace py::literals;

namespace cogas::bindings::for_lantern {
namespace {

using namespace lantern;

constexpr int kMostTraffic = 1'000'000'000;

const Nook& nook_from(std::int64_t nook) { return kNooks[within(nook, 0, kTeamSize - 1, "nook")]; }

Scene& with_crates(Scene& scene, std::span<const Crate> crates) {
  for (int index = 0; index < kCrates; ++index) {
    if (crates[index] != scene.crates()[index]) scene.set_crate(index, crates[index]);
  }
  return scene;
}

// An array of answer(0) .. answer(count - 1), worked out without the GIL.
template <class Answer>
auto answers(size_t count, Answer answer) {
  Array<decltype(answer(0))> array(static_cast<py::ssize_t>(count));
  auto* const out = array.mutable_data();
  {
    const py::gil_scoped_release release;
    for (size_t index = 0; index < count; ++index) out[index] = answer(index);
  }
  return array;
}

template <class T>
Array<T> empty_map() {
  Array<T> map({kRows, kCols});
  std::memset(map.mutable_data(), 0, kCells * sizeof(T));  // Lightly optimised, a fill would go byte by byte.
  return map;
}

std::vector<std::int64_t> traffic_from(const Integers& traffic) {
  return rows_from(values_of(traffic, "traffic", {kRows, kCols}), 1,
                   [](auto cell) -> std::int64_t { return within(cell[0], 0, kMostTraffic, "traffic"); });
}

Array<bool> sight(const Scene& scene, const Integers& starts, const Integers& ends) {
  const auto from = values_of(starts, "starts", {kAnyLength, 2});
  const auto to = values_of(ends, "ends", {starts.shape(0), 2});
  return answers(from.size() / 2, [&](size_t index) {
    return scene.sight(pixel_from(from.subspan(2 * index)), pixel_from(to.subspan(2 * index)));
  });
}

Array<bool> light(const Scene& scene, const Integers& lanterns, const Integers& points) {
  const auto from = values_of(lanterns, "lanterns", {kAnyLength, 3});
  const auto to = values_of(points, "points", {lanterns.shape(0), 2});
  return answers(to.size() / 2, [&](size_t index) {
    return scene.lights(lantern_from(from.subspan(3 * index)), pixel_from(to.subspan(2 * index)));
  });
}

Array<bool> scan(const Scene& scene, Point origin, bool towards) {
  auto map = empty_map<bool>();
  mark_in_sight(scene, origin, towards ? Looking::kAtOrigin : Looking::kFromOrigin, {map.mutable_data(), kCells});
  return map;
}

Array<int> lit(const Scene& scene, const Integers& lanterns) {
  const auto all = rows_from(values_of(lanterns, "lanterns", {kAnyLength, 3}), 3, lantern_from);
  auto map = empty_map<int>();
  const std::span counts(map.mutable_data(), kCells);
  {
    const py::gil_scoped_release release;
    for (const Lantern lantern : all) count_lit(scene, lantern, counts);
  }
  return map;
}

Integers exposures(Scene scene, const Integers& points, const Integers& traffic,
                   const std::optional<Integers>& crates) {
  const auto pixels = pixels_from(points, "points");
  const auto weights = traffic_from(traffic);
  std::vector<Crate> layouts;
  if (crates) layouts = rows_from(values_of(*crates, "crates", {points.shape(0), kCrates, 3}), 3, crate_from);
  return answers(pixels.size(), [&](size_t index) {
    if (crates) with_crates(scene, std::span(layouts).subspan(index * kCrates));
    return exposure(scene, pixels[index], weights);
  });
}

Integers coverages(const Integers& rows) {
  const auto values = values_of(rows, "rows", {kAnyLength, 3});
  return answers(values.size() / 3, [&](size_t index) -> std::int64_t {
    const auto row = values.subspan(3 * index);
    return coverage(nook_from(row[0]), pixel_from(row.subspan(1)));
  });
}

template <class Question>
Array<bool> map_of(Question question) {
  auto map = empty_map<bool>();
  bool* const out = map.mutable_data();
  for (int index = 0; index < kCells; ++index) out[index] = question(Point{index % kCols, index / kCols});
  return map;
}

}  // namespace

void bind_lantern_scene(py::module_& module) {
  module.def("coverage", [](int nook, Point crate) { return coverage(nook_from(nook), crate); }, "nook"_a, "crate"_a);
  module.def("coverages", coverages, "rows"_a, "For each row of a nook and a crate's x and y.");
  const auto body_from = [](int body) { return within(body, 0, kMostCrateBody, "crate_body"); };
  py::class_<Scene>(module, "Scene", "The walls, crates and door at one moment.")
      .def(py::init([](const Integers& crates, bool door_shut) {
             Scene scene;
             if (!door_shut) scene.open_door();
             return with_crates(scene, rows_from(values_of(crates, "crates", {kCrates, 3}), 3, crate_from));
           }),
           "crates"_a, "door_shut"_a)
      .def("sight", sight, "starts"_a, "ends"_a)
      .def("light", light, "lanterns"_a, "points"_a)
      .def("scan", scan, "origin"_a, "towards"_a)
      .def("lit", lit, "lanterns"_a)
      .def("exposures", exposures, "points"_a, "traffic"_a, "crates"_a = py::none(),
           "With `crates`, each point is judged among its own ten.")
      .def("opaque", [](const Scene& self) { return map_of([&](Point cell) { return self.opaque(cell); }); })
      .def(
          "clear",
          [body_from](const Scene& self, int crate_body) {
            return map_of(
                [&self, body = body_from(crate_body)](Point cell) { return clear_at(self, centre_of(cell), body); });
          },
          "crate_body"_a)
      .def(
          "route",
          [body_from](const Scene& self, Point start, Point goal, int crate_body) {
            return route(self, start, goal, body_from(crate_body));
          },
          "start"_a, "goal"_a, "crate_body"_a);
}

}  // namespace cogas::bindings::for_lantern
