// What blocks sight at one moment: the walls, the crates and the door.
#pragma once
#include <array>
#include <cstdint>

#include "lantern/world/vault.h"

namespace cogas::lantern {

inline constexpr int kCellSize = 8;
inline constexpr int kCols = 155;
inline constexpr int kRows = 83;
inline constexpr int kCells = kCols * kRows;
inline constexpr int kMostCrateBody = 10;
inline constexpr int kBeamRange = 420;
inline constexpr int kBeamHalfAngle = 18;
inline constexpr int kBubble = 60;  // A lantern lights this far in every direction.

// For a pixel off the floor it is some cell on the edge, so that it can always index a map.
constexpr Point cell_of(Point pixel) {
  return {static_cast<int>(std::min<unsigned>(pixel.x, kWidth - 1) / kCellSize),
          static_cast<int>(std::min<unsigned>(pixel.y, kHeight - 1) / kCellSize)};
}
constexpr Point centre_of(Point cell) { return inset(cell * kCellSize + Point{kCellSize / 2, kCellSize / 2}); }
constexpr int index_of(Point cell) { return cell.y * kCols + cell.x; }

enum class CrateState { kLoose, kLocked, kBroken };

struct Crate {
  Point centre;
  CrateState state = CrateState::kLoose;

  constexpr bool operator==(const Crate&) const = default;
  [[nodiscard]] constexpr bool solid() const { return state != CrateState::kBroken; }

  // Whether the crate's box shares a pixel with the square `pixel` +- `half`.
  [[nodiscard]] constexpr bool touches(Point pixel, int half) const {
    const auto within = [half](int offset) {
      return static_cast<unsigned>(offset + kCrateHalf + half) < static_cast<unsigned>(2 * (kCrateHalf + half));
    };
    return within(pixel.x - centre.x) && within(pixel.y - centre.y);
  }

  // Whether a cog at this pixel is near enough to lock or pry it.
  [[nodiscard]] constexpr bool in_reach(Point pixel) const {
    constexpr int kReach = 20;
    return dist2(pixel, {std::clamp(pixel.x, centre.x - kCrateHalf, centre.x + kCrateHalf - 1),
                         std::clamp(pixel.y, centre.y - kCrateHalf, centre.y + kCrateHalf - 1)}) <= squared(kReach);
  }
};

struct Lantern {
  Point pixel;
  int aim = 0;

  // Whether the light would reach `point` if nothing stood in the way.
  [[nodiscard]] COGAS_INLINE bool covers(Point point) const {
    const int range2 = dist2(pixel, point);
    if (range2 > squared(kBeamRange)) return false;
    if (range2 <= squared(kBubble)) return true;
    const Point to = point - pixel;
    const Point ahead = kUnit[aim];
    // The cone's edges have a slope between 7 in 15 and 1 in 2, which settles most points without a bearing.
    const int along = ahead.x * to.x - ahead.y * to.y;
    const int aside = std::abs(ahead.x * to.y + ahead.y * to.x);
    if (2 * aside > along) return false;
    return 15 * aside < 7 * along || std::abs(turn_between(aim, bearing(to))) <= kBeamHalfAngle;
  }
};

// Sight is not symmetric, so a scan says which end of each line its origin is.
enum class Looking { kFromOrigin, kAtOrigin };

class Scene {
 public:
  Scene();  // As a half starts.

  [[nodiscard]] const std::array<Crate, kCrates>& crates() const { return crates_; }
  [[nodiscard]] bool door_shut() const { return door_shut_; }
  [[nodiscard]] bool opaque(Point cell) const { return blockers_[index_of(cell)] != 0; }

  // A bit for each solid crate within kMostCrateBody of the pixel on both axes, and for some up to a cell further.
  [[nodiscard]] unsigned crates_near(Point pixel) const {
    return crates_by_band_[kX][band_of(pixel.x)] & crates_by_band_[kY][band_of(pixel.y)];
  }

  // The same for the solid crates that one with this centre would overlap.
  [[nodiscard]] unsigned crates_near_crate(Point centre) const {
    constexpr int kAside = kCrateHalf - kMostCrateBody;
    const auto near = [&](Axis axis) -> unsigned {
      return crates_by_band_[axis][band_of(centre[axis] - kAside)] |
             crates_by_band_[axis][band_of(centre[axis] + kAside)];
    };
    return near(kX) & near(kY);
  }

  void set_crate(int index, Crate crate);
  void slide_crate(int index, Axis axis, int by);  // A solid one, by less than a cell, and clear of the floor's edges.
  void open_door();

  [[nodiscard]] bool sight(Point from, Point to) const;
  [[nodiscard]] COGAS_INLINE bool lights(Lantern lantern, Point point) const {
    return lantern.covers(point) && sight(lantern.pixel, point);
  }

  // Calls visit(cell) once for every cell that has sight with `origin`, a pixel, up to `reach` cells away on each axis.
  template <class Visit>
  void scan(Point origin, Looking looking, int reach, Visit visit) const;

 private:
  template <Axis kMain, class Visit>
  struct Octant;

  void add_blockers(const Rect& rect, int count);
  void add_crate(int index, int count);
  void toggle_near(int index, Axis axis);

  std::array<Crate, kCrates> crates_;
  std::array<std::uint8_t, kCells> blockers_{};                        // How many things make each cell opaque.
  std::array<std::array<std::uint16_t, kBands>, 2> crates_by_band_{};  // For each axis, a bit for each crate near it.
  bool door_shut_ = true;
};

// The game's line to a cell `depth` along and `side` across passes, at each smaller depth, through the cell nearest to
// its slope side / depth. So an opaque cell shades one interval of slopes, and shadowcasting gives the game's answers.
template <Axis kMain, class Visit>
struct Scene::Octant {
  using Slope = std::int64_t;
  static constexpr unsigned kFractionBits = 24;
  static constexpr Slope kOne = 1U << kFractionBits;
  static constexpr Slope kHair = 4;  // Less than any two different slopes on the map differ by.

  const Scene& scene;
  Visit& visit;
  Point origin;
  int ahead, aside;  // The signs of this octant's two axes.
  int last_depth, last_side;
  Slope tie;  // Shifts each shadow by a hair, to decide the lines that pass exactly between two cells.

  static int floor_at(Slope slope, int depth) { return static_cast<int>(shifted_down(slope * depth, kFractionBits)); }
  static int round_at(Slope slope, int depth) {
    return static_cast<int>(shifted_down(slope * depth + kOne / 2, kFractionBits));
  }

  [[nodiscard]] Point cell(int depth, int side) const {
    return origin.moved(kMain, ahead * depth).moved(across(kMain), aside * side);
  }
  [[nodiscard]] Slope edge_before(int depth, int side) const { return (2 * side - 1) * kOne / (2 * depth) + tie; }

  // Follows the unshaded slopes between `low` and `high` outwards from `depth`.
  void cast(int depth, Slope low, Slope high) const {
    for (; depth <= last_depth && low < high; ++depth) {
      // Neighbouring octants share their edges: the positive one reports an axis, and the x one a diagonal.
      const int first_seen = std::max(floor_at(low, depth) + 1, aside > 0 ? 0 : 1);
      const int last_seen = std::min({floor_at(high, depth), kMain == kX ? depth : depth - 1, last_side});
      for (int side = first_seen; side <= last_seen; ++side) visit(cell(depth, side));

      const int first = round_at(low, depth);
      const int last = std::min(round_at(high, depth), last_side);
      if (first > last) return;
      bool shaded = scene.opaque(cell(depth, first));
      for (int side = first + 1; side <= last; ++side) {
        if (scene.opaque(cell(depth, side)) == shaded) continue;
        const Slope edge = edge_before(depth, side);
        if (!shaded) cast(depth + 1, low, edge);
        low = edge;
        shaded = !shaded;
      }
      if (shaded) return;
    }
  }

  static void cast_all_four(const Scene& scene, Visit& visit, Point origin, Looking looking, int reach) {
    const auto room = [&](Axis axis, int direction) {
      return std::min(reach, direction > 0 ? Point{kCols, kRows}[axis] - 1 - origin[axis] : origin[axis]);
    };
    const Slope tie = looking == Looking::kFromOrigin ? kHair : -kHair;
    for (const int ahead : {1, -1}) {
      for (const int aside : {1, -1}) {
        const Octant octant{scene, visit, origin, ahead, aside, room(kMain, ahead), room(across(kMain), aside), tie};
        octant.cast(1, -kHair, kOne + kHair);
      }
    }
  }
};

template <class Visit>
void Scene::scan(Point origin, Looking looking, int reach, Visit visit) const {
  const Point cell = cell_of(origin);
  visit(cell);
  Octant<kX, Visit>::cast_all_four(*this, visit, cell, looking, reach);
  Octant<kY, Visit>::cast_all_four(*this, visit, cell, looking, reach);
}

}  // namespace cogas::lantern
