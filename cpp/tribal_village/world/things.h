#pragma once
#include <span>
#include <vector>

#include "tribal_village/world/pieces.h"
#include "tribal_village/world/plane.h"

namespace cogas::tribal_village {

inline constexpr int kLanternSpacing = 2;  // A lantern cannot be pushed to within this of another.

struct Thing {
  Cell cell;  // Its own record: a tumor or lantern can lose its entry on the board and still count.
  Kind kind = Kind::kNothing;
  uint8_t planter = 0;   // The slot that planted a lantern.
  bool active = false;   // A tumor that has not branched yet, or a spawner.
  int16_t wakes_at = 0;  // The first tick on which it may branch or spawn.
};

// The game's thing list from the first spawner on; nothing before that ever moves. Its order decides who draws first.
// A removal moves the last thing into the gap, so an index is good only until the next removal.
class Things {
 public:
  const Thing& operator[](int index) const { return list_[index]; }
  [[nodiscard]] std::span<const Thing> list() const { return list_; }
  [[nodiscard]] int size() const { return static_cast<int>(list_.size()); }
  [[nodiscard]] int removals() const { return removals_; }

  // Indices, ascending.
  [[nodiscard]] const std::vector<int>& spawners() const { return spawners_; }
  [[nodiscard]] const std::vector<int>& active_tumors() const { return active_tumors_; }

  [[nodiscard]] const BitPlane& tumor_cells() const { return tumor_cells_; }
  [[nodiscard]] const BitPlane& lantern_cells() const { return lantern_cells_; }
  [[nodiscard]] bool beside_tumor(Cell cell) const { return beside_tumor_[cell]; }  // Diagonals do not count.

  // How many cells within kLanternSpacing hold a lantern.
  [[nodiscard]] int lanterns_near(Cell cell) const { return lanterns_near_[cell]; }

  // The last thing to arrive on a cell that has any. If the board shows a tumor, spawner or lantern there, it is this.
  [[nodiscard]] int newest_on(Cell cell) const { return newest_[cell]; }

  // Calls visit(index) for each thing of this kind on the cell.
  template <class Visit>
  void for_each_on(Cell cell, Kind kind, Visit visit) const {
    for (Link link = newest_[cell]; link != kNone; link = older_[link]) {
      if (list_[link].kind == kind) {
        visit(int{link});
      }
    }
  }
  [[nodiscard]] int count_on(Cell cell, Kind kind) const;
  [[nodiscard]] int first_on(Cell cell, Kind kind) const;  // The lowest index, or size() if there is none.

  void add(const Thing& thing);
  void remove(int index);
  void move(int index, Cell to);
  void deactivate(int index);
  void sleep_until(int index, int tick) { list_[index].wakes_at = static_cast<int16_t>(tick); }

 private:
  using Link = uint16_t;
  static constexpr Link kNone = 0xFFFF;

  std::vector<int>& roster_of(const Thing& thing) { return thing.kind == Kind::kSpawner ? spawners_ : active_tumors_; }
  Link& link_to(int index);
  void arrive(int index);
  void leave(int index);
  void mark_lantern(Cell cell, bool there);

  std::vector<Thing> list_;
  std::vector<int> spawners_;
  std::vector<int> active_tumors_;
  int removals_ = 0;

  // The things on a cell form a chain, from the newest to the oldest.
  Plane<Link> newest_{kNone};
  std::vector<Link> older_;

  BitPlane tumor_cells_;
  BitPlane beside_tumor_;
  BitPlane lantern_cells_;
  Plane<uint8_t> lanterns_near_{0};
};

}  // namespace cogas::tribal_village
