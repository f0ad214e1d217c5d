#include "tribal_village/world/things.h"

#include <stdexcept>

namespace cogas::tribal_village {

int Things::count_on(Cell cell, Kind kind) const {
  int count = 0;
  for_each_on(cell, kind, [&](int) { ++count; });
  return count;
}

int Things::first_on(Cell cell, Kind kind) const {
  int first = size();
  for_each_on(cell, kind, [&](int index) { first = std::min(first, index); });
  return first;
}

void Things::add(const Thing& thing) {
  const int index = size();
  if (index == kNone) {  // Three for each cell of the map.
    throw std::length_error("a world holds at most 65,535 tumors and lanterns");
  }
  list_.push_back(thing);
  older_.push_back(kNone);
  if (thing.active) {
    roster_of(thing).push_back(index);
  }
  arrive(index);
}

void Things::remove(int index) {
  deactivate(index);
  leave(index);
  if (const int last = size() - 1; index != last) {
    link_to(last) = static_cast<Link>(index);
    list_[index] = list_[last];
    older_[index] = older_[last];
    if (list_[index].active) {
      std::vector<int>& roster = roster_of(list_[index]);
      roster.pop_back();
      roster.insert(std::ranges::lower_bound(roster, index), index);
    }
  }
  list_.pop_back();
  older_.pop_back();
  ++removals_;
}

void Things::move(int index, Cell to) {
  leave(index);
  list_[index].cell = to;
  arrive(index);
}

void Things::deactivate(int index) {
  if (Thing& thing = list_[index]; thing.active) {
    thing.active = false;
    std::vector<int>& roster = roster_of(thing);
    roster.erase(std::ranges::find(roster, index));
  }
}

Things::Link& Things::link_to(int index) {
  Link* link = &newest_[list_[index].cell];
  while (*link != index) {
    link = &older_[*link];
  }
  return *link;
}

void Things::arrive(int index) {
  const Thing& thing = list_[index];
  older_[index] = newest_[thing.cell];
  newest_[thing.cell] = static_cast<Link>(index);
  if (thing.kind == Kind::kLantern) {
    mark_lantern(thing.cell, true);
  } else if (thing.kind == Kind::kTumor) {
    tumor_cells_.assign(thing.cell, true);
    for (const Direction side : kSides) {
      beside_tumor_.assign(thing.cell + side, true);
    }
  }
}

void Things::leave(int index) {
  const Thing& thing = list_[index];
  link_to(index) = older_[index];
  const bool more = count_on(thing.cell, thing.kind) > 0;
  if (thing.kind == Kind::kLantern) {
    mark_lantern(thing.cell, more);
  } else if (thing.kind == Kind::kTumor) {
    tumor_cells_.assign(thing.cell, more);
    for (const Direction side : kSides) {
      const Cell cell = thing.cell + side;
      beside_tumor_.assign(cell, std::ranges::any_of(kSides, [&](Direction d) { return tumor_cells_[cell + d]; }));
    }
  }
}

void Things::mark_lantern(Cell cell, bool there) {
  // Five counts change in one addition. None leaves the range from 0 to 25, so none carries into the next.
  const uint64_t change = (static_cast<uint64_t>(there) - static_cast<uint64_t>(lantern_cells_[cell])) * 0x0101010101;
  lantern_cells_.assign(cell, there);
  for (int dx = -kLanternSpacing; dx <= kLanternSpacing; ++dx) {
    uint8_t* column = lanterns_near_.column(cell + Offset{dx, -kLanternSpacing});
    const uint64_t counts = load_eight(column) + change;
    std::memcpy(column, &counts, sizeof counts);
  }
}

}  // namespace cogas::tribal_village
