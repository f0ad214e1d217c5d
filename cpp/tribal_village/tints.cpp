#include "tribal_village/tints.h"

#include <bit>

namespace cogas::tribal_village {
namespace {

// No cell freezes until something has lowered its red, something its green and something raised its blue.
constexpr uint8_t kAllChills = 0b111;
constexpr auto kChills = [] {
  std::array<uint8_t, kPulls.size()> chills{};
  for (size_t source = 0; source < chills.size(); ++source) {
    const auto [red, green, blue] = kPulls[source][0];
    chills[source] = (red < 0 ? 1 : 0) | (green < 0 ? 2 : 0) | (blue > 0 ? 4 : 0);
  }
  return chills;
}();

}  // namespace

void Tints::Stretch::empty_boxes() {
  west.fill(kWidth);
  east.fill(0);
  north.fill(kHeight);
  south.fill(0);
}

// The unused slots stay on cell (0, 0), where their boxes come out empty: -2 wraps round to 254.
void Tints::Stretch::widen_boxes(const Row& row) {
  for (int slot = 0; slot < kMaxVillagers; ++slot) {
    west[slot] = std::min(west[slot], static_cast<uint8_t>(row[slot].x() - kTintRadius));
    east[slot] = std::max(east[slot], static_cast<uint8_t>(row[slot].x() + kTintRadius));
    north[slot] = std::min(north[slot], static_cast<uint8_t>(row[slot].y() - kTintRadius));
    south[slot] = std::max(south[slot], static_cast<uint8_t>(row[slot].y() + kTintRadius));
  }
}

uint64_t Tints::Stretch::visitors(Cell cell) const {
  const auto x = static_cast<uint8_t>(cell.x());
  const auto y = static_cast<uint8_t>(cell.y());
  Coordinates inside;
  for (int slot = 0; slot < kMaxVillagers; ++slot) {
    inside[slot] = (x >= west[slot]) & (x <= east[slot]) & (y >= north[slot]) & (y <= south[slot]);
  }
  uint64_t slots = 0;
  const auto words = std::bit_cast<std::array<uint64_t, kMaxVillagers / 8>>(inside);
  for (size_t i = 0; i < words.size(); ++i) {
    slots |= words[i] * 0x0102040810204080 >> 56 << 8 * i;  // Gathers eight bytes of 0 or 1 into eight bits.
  }
  return slots;
}

std::array<int, 4> Tints::blocks_around(Cell cell) {
  // Sources stand in the field, so along the map's edge the four blocks may move inwards.
  const int first = block_of({std::clamp(cell.x(), kBorder, kLastFieldX) - kTintRadius,
                              std::clamp(cell.y(), kBorder, kLastFieldY) - kTintRadius});
  return {first, first + 1, first + kBlockColumn, first + kBlockColumn + 1};
}

void Tints::add_source(Cell cell, Source source, int count) {
  chills_[block_of(cell)] |= kChills[source];
  add_change(cell, source, count);
}

void Tints::add_change(Cell cell, Source source, int count) {
  uint32_t& newest = newest_change_[block_of(cell)];
  changes_.push_back({cell, static_cast<int16_t>(tick_), source, static_cast<int8_t>(count), newest});
  newest = static_cast<uint32_t>(changes_.size());
}

void Tints::end_tick(std::span<const Villager> villagers) {
  auto& cells = present_.cells[tick_ % kFadePeriod];
  for (size_t first = 0; first < villagers.size(); first += kTeamSize) {
    const uint8_t chills = kChills[villager_source(team_of(static_cast<int>(first)))];
    for (size_t slot = first; slot < first + kTeamSize; ++slot) {
      cells[slot] = villagers[slot].cell;
      chills_[block_of(cells[slot])] |= chills;
    }
  }
  present_.widen_boxes(cells);
  if (++tick_ % kFadePeriod == 0) {
    past_.push_back(std::make_shared<const Stretch>(present_));
    present_.empty_boxes();
  }
}

bool Tints::may_freeze(Cell cell) const {
  uint8_t chills = 0;
  for (const int block : blocks_around(cell)) {
    chills |= chills_[block];
  }
  return chills == kAllChills;
}

Colour Tints::colour(Cell cell) const {
  Shade& shade = remembered_[(cell.x() * 19 + cell.y()) % remembered_.size()];
  if (shade.cell != cell || shade.changes == 0) {
    shade = first_shade(cell);
  }
  catch_up(shade);
  return shade.colour;
}

Tints::Shade Tints::first_shade(Cell cell) const {
  Colour base = kGroundColour;
  for (size_t team = 0; team < houses_.size(); ++team) {
    if (chebyshev(cell - houses_[team]) <= kHouseRadius) {
      base = kTeamColours[team];
    }
  }
  return {.cell = cell, .colour = base, .base = base};
}

void Tints::catch_up(Shade& shade) const {
  find_changes(shade);
  for (const uint32_t number : found_) {
    const Change& change = changes_[number - 1];
    play(shade, change.tick);
    if (change.source != kReset) {
      add_pull(shade.pull, change.source, change.cell - shade.cell, change.count);
    } else if (change.cell == shade.cell) {
      shade.colour = shade.base = kGroundColour;
    }
  }
  play(shade, tick_);
  shade.changes = static_cast<uint32_t>(changes_.size());
}

// Lists the changes near the cell that the shade has not taken in, oldest first.
void Tints::find_changes(const Shade& shade) const {
  found_.clear();
  for (const int block : blocks_around(shade.cell)) {
    for (uint32_t number = newest_change_[block]; number > shade.changes; number = changes_[number - 1].older) {
      if (chebyshev(changes_[number - 1].cell - shade.cell) <= kTintRadius) {
        found_.push_back(number);
      }
    }
  }
  std::ranges::sort(found_);
}

// Plays the ticks up to `until`, in which no tumor or lantern near the cell changes.
void Tints::play(Shade& shade, int until) const {
  while (shade.tick < until) {
    const size_t number = shade.tick / kFadePeriod;
    const Stretch& stretch = number < past_.size() ? *past_[number] : present_;
    const int first = shade.tick % kFadePeriod;
    const int end = std::min(kFadePeriod, first + until - shade.tick);

    Pull pull = shade.pull;
    int since = first;  // The pull has been the same since this row.
    if (const uint64_t visitors = stretch.visitors(shade.cell); visitors != 0) {
      for (int row = first; row < end; ++row) {
        Pull now = shade.pull;
        for (uint64_t slots = visitors; slots != 0; slots &= slots - 1) {
          const int slot = std::countr_zero(slots);
          add_pull(now, villager_source(team_of(slot)), stretch.cells[row][slot] - shade.cell, 1);
        }
        if (now != pull) {
          tint(shade.colour, pull, row - since);
          pull = now;
          since = row;
        }
      }
    }
    tint(shade.colour, pull, end - since);
    if (end == kFadePeriod) {
      fade(shade.colour, shade.base);
    }
    shade.tick = static_cast<int16_t>(shade.tick + end - first);
  }
}

}  // namespace cogas::tribal_village
