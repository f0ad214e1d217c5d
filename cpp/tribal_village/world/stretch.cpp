#include "tribal_village/world/stretch.h"

#include "tribal_village/world/bits.h"

namespace cogas::tribal_village {

void Stretch::clear() {
  rows_ = 0;
  west_.fill(kWidth);
  east_.fill(0);
  north_.fill(kHeight);
  south_.fill(0);
  changes_.clear();
  newest_.fill(0);
}

void Stretch::add_row(std::span<const Villager> villagers) {
  auto& row = cells_[rows_++];
  std::ranges::transform(villagers, row.begin(), &Villager::cell);
  // The unused slots stay on cell (0, 0), which keeps their boxes empty: -2 wraps round to 254.
  for (int slot = 0; slot < kMaxVillagers; ++slot) {
    west_[slot] = std::min(west_[slot], static_cast<uint8_t>(row[slot].x() - kTintRadius));
    east_[slot] = std::max(east_[slot], static_cast<uint8_t>(row[slot].x() + kTintRadius));
    north_[slot] = std::min(north_[slot], static_cast<uint8_t>(row[slot].y() - kTintRadius));
    south_[slot] = std::max(south_[slot], static_cast<uint8_t>(row[slot].y() + kTintRadius));
  }
}

// One bit for each slot whose box holds the cell.
uint64_t Stretch::visitors(Cell cell) const {
  const auto x = static_cast<uint8_t>(cell.x());
  const auto y = static_cast<uint8_t>(cell.y());
  std::array<uint8_t, kMaxVillagers> inside;
  for (int slot = 0; slot < kMaxVillagers; ++slot) {
    inside[slot] = all(x >= west_[slot], x <= east_[slot], y >= north_[slot], y <= south_[slot]);
  }
  uint64_t slots = 0;
  const auto words = std::bit_cast<std::array<uint64_t, kMaxVillagers / 8>>(inside);
  for (size_t i = 0; i < words.size(); ++i) {
    slots |= words[i] * 0x0102040810204080U >> 56U << 8 * i;  // Gathers eight bytes of 0 or 1 into eight bits.
  }
  return slots;
}

void Stretch::play(Shade& shade) const {
  const int first = shade.tick % kFadePeriod;
  int tinted_from = first;                  // A reset wipes out the rows before it.
  std::array<Pull, kFadePeriod + 1> pulls;  // At first, how the pull of the tumors and lanterns changes with each row.
  bool steady = true;
  for (const Cell corner : reach_corners(shade.cell)) {
    for (uint32_t number = newest_[bucket_of(corner)]; number > shade.changes; number = changes_[number - 1].older) {
      const Change& change = changes_[number - 1];
      const int weight = weight_between(change.cell, shade.cell);
      pulls[change.row].add(kPulls[change.source][weight], change.count);
      steady &= weight == 0;
      if (change.count == kReset && change.cell == shade.cell) {
        shade.colour = shade.base = kGroundColour;
        tinted_from = std::max<int>(tinted_from, change.row);
      }
    }
  }

  uint64_t slots = visitors(shade.cell);
  if (steady && slots == 0) {
    tint(shade.colour, shade.pull, rows_ - first);
  } else {
    for (int row = first; row <= rows_; ++row) {
      shade.pull.add(pulls[row]);
      pulls[row] = shade.pull;
    }
    for (; slots != 0; slots &= slots - 1) {
      const int slot = std::countr_zero(slots);
      for (int row = tinted_from; row < rows_; ++row) {
        pulls[row].add(kPulls[villager_source(team_of(slot))][weight_between(cells_[row][slot], shade.cell)]);
      }
    }
    tint(shade.colour, std::span(pulls).subspan(tinted_from, rows_ - tinted_from));
  }

  if (full()) {
    fade(shade.colour, shade.base);
  }
  shade.tick = static_cast<int16_t>(shade.tick + rows_ - first);
  shade.changes = full() ? 0 : static_cast<uint32_t>(changes_.size());
}

}  // namespace cogas::tribal_village
