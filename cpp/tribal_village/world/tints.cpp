#include "tribal_village/world/tints.h"

namespace cogas::tribal_village {
namespace {

// No cell freezes until something has lowered its red, something its green and something raised its blue.
constexpr uint8_t kAllChills = 0b111;
constexpr auto kChills = [] {
  std::array<uint8_t, kPulls.size()> chills{};
  for (size_t source = 0; source < chills.size(); ++source) {
    const auto& pull = kPulls[source][kFullWeight].channels;
    chills[source] = (pull[0] < 0 ? 1 : 0) + (pull[1] < 0 ? 2 : 0) + (pull[2] > 0 ? 4 : 0);
  }
  return chills;
}();

constexpr int kMissesToArchive = 1000;

}  // namespace

Tints::Archive& Tints::Archive::operator=(const Archive& other) {
  if (this != &other) {
    misses = 0;
    shades.clear();
  }
  return *this;
}

void Tints::add_tumor(Cell cell, int count) {
  ever_tumor_.assign(cell, true);
  present_.add_source(cell, kTumorSource, count);
}

void Tints::add_lantern(Cell cell, int team) {
  chills_[block_of(cell)] |= kChills[lantern_source(team)];
  present_.add_source(cell, lantern_source(team), 1);
}

void Tints::move_lantern(Cell from, Cell to, int team) {
  present_.add_source(from, lantern_source(team), -1);
  add_lantern(to, team);
}

void Tints::end_tick(std::span<const Villager> villagers) {
  for (size_t first = 0; first < villagers.size(); first += kTeamSize) {
    if (const uint8_t chills = kChills[villager_source(team_of(static_cast<int>(first)))]; chills != 0) {
      for (const Villager& villager : villagers.subspan(first, kTeamSize)) {
        chills_[block_of(villager.cell)] |= chills;
      }
    }
  }
  present_.add_row(villagers);
  if (present_.full()) {
    past_.push_back(std::make_shared<const Stretch>(present_));
    present_.clear();
  }
}

bool Tints::may_freeze(Cell cell) const {
  uint8_t chills = 0;
  for (const Cell corner : reach_corners(cell)) {
    chills |= chills_[block_of(corner)];
  }
  return chills == kAllChills || ever_tumor_.square(cell, kTintRadius) != 0;
}

Colour Tints::colour(Cell cell) const {
  Shade& shade = shade_of(cell);
  for (size_t number = shade.tick / kFadePeriod; number < past_.size(); ++number) {
    past_[number]->play(shade);
  }
  present_.play(shade);
  return shade.colour;
}

void Tints::expect_many() const { archive_.misses = kMissesToArchive - 1; }

// The furthest that the cell's history is known to have been played.
Shade& Tints::shade_of(Cell cell) const {
  auto& row = recent_[(cell.x() * 19 + cell.y()) % recent_.size()];
  if (const auto known = std::ranges::find(row, cell, &Shade::cell); known != row.end()) {
    return *known;
  }
  std::rotate(row.begin(), row.end() - 1, row.end());
  Shade& shade = row.front();  // The oldest gives way.
  if (archive_.shades.empty() && ++archive_.misses == kMissesToArchive) {
    archive_.shades.resize(kWidth * kHeight);
  }
  if (!archive_.shades.empty()) {
    const auto archived = [&](Cell of) -> Shade& { return archive_.shades[of.y() * kWidth + of.x()]; };
    if (shade.cell != Shade().cell) {
      archived(shade.cell) = shade;
    }
    shade = archived(cell);
  }
  if (shade.cell != cell) {
    shade = {.pull = {}, .cell = cell};
    for (size_t team = 0; team < houses_.size(); ++team) {
      if (chebyshev(cell - houses_[team]) <= kHouseRadius) {
        shade.colour = shade.base = kTeamColours[team];
      }
    }
  }
  return shade;
}

}  // namespace cogas::tribal_village
