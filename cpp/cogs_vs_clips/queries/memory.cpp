#include "cogs_vs_clips/queries/memory.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace cogas::cogs_vs_clips {
namespace {

constexpr int kWallRing = 10;  // How far the compound's wall is from the hub.
constexpr int kGate = 2;       // How far a gate reaches from the middle of its side.
constexpr int kClearing = 13;
constexpr int kProof = 5;  // How much farther alignment reaches than territory.
constexpr int kFullExtractor = 200;
constexpr std::array<Cell, kElements> kInnerExtractors{{{40, 40}, {40, 56}, {56, 40}, {56, 56}}};

}  // namespace

Memory::Memory()
    : kinds_({kMapSide, kMapSide}), seen_at_(kinds_.shape(), kNever), prospects_(kinds_.shape(), std::uint8_t{1}) {
  kinds_.fill_with_rim(Kind::kWall);
  kinds_.fill(Kind::kUnknown);
  for (int slot = 0; slot < kCogs; ++slot) {
    cogs_[slot] = {.slot = slot, .cell = kSpawns[slot]};
  }
  for (int row = 0; row < kMapSide; ++row) {
    for (int col = 0; col < kMapSide; ++col) {
      if (std::min({row, col, kMapSide - 1 - row, kMapSide - 1 - col}) < kBorder) {
        set_kind({row, col}, Kind::kWall);
      }
    }
  }
  for (const Cell ship : kShips) {
    set_kind(ship, Kind::kShip);
    prospects_[ship] = 0;
  }
  lay_out_compound();
}

void Memory::lay_out_compound() {
  for (int row = -kClearing; row <= kClearing; ++row) {
    for (int col = -kClearing; col <= kClearing; ++col) {
      const auto [lesser, greater] = std::minmax({std::abs(row), std::abs(col)});
      set_kind(kHub + Cell{row, col}, greater == kWallRing && lesser > kGate ? Kind::kWall : Kind::kFloor);
      prospects_[kHub + Cell{row, col}] = 0;
    }
  }
  for (const Cell station : stations_) {
    set_kind(station, station == kHub ? Kind::kHub : Kind::kStation);
  }
  for (int element = 0; element < kElements; ++element) {
    set_kind(kInnerExtractors[element], Kind::kExtractor);
    extractors_.push_back({kInnerExtractors[element], element, kFullExtractor});
  }
}

bool Memory::see(const Decoder& decoder, std::span<const std::uint8_t> tokens, int slot, int step) {
  if (slot < 0 || slot >= kCogs || step < 0) {
    throw std::invalid_argument("there is no slot " + std::to_string(slot) + " on step " + std::to_string(step));
  }
  decoder.decode(tokens, view_);
  slot_ = slot;
  step_ = step;
  ++revision_;
  if (const auto hub = std::ranges::find(view_.things, Kind::kHub, &Thing::kind);
      !spawn_ && hub != view_.things.end()) {
    spawn_ = kHub - hub->offset - view_.from_spawn;
  }
  const Cell here = spawn_.value_or(kSpawns[slot]) + view_.from_spawn;
  const grid::Shape shape = kinds_.shape();
  if (!shape.contains(here - Cell{1, 1}) || !shape.contains(here + Cell{1, 1})) {
    return false;
  }
  const Cog before = me();
  const int junction_changes = junction_changes_;
  const int extractor_changes = extractor_changes_;

  std::array<Kind, View::kSide * View::kSide> kinds{};
  kinds.fill(Kind::kFloor);
  for (const Thing& thing : view_.things) {
    if (shape.contains(here + thing.offset)) {
      kinds[View::place(thing.offset)] = thing.kind == Kind::kCog ? Kind::kFloor : thing.kind;
      see_thing(here + thing.offset, thing);
    }
  }
  for (const Cell offset : offsets_in_view()) {
    if (const Cell cell = here + offset; shape.contains(cell)) {
      set_kind(cell, kinds[View::place(offset)]);
      territory_.see(cell, view_.ground[View::place(offset)]);
      seen_at_[cell] = step;
      prospects_[cell] = 0;
    }
  }
  if (junction_changes != junction_changes_) {
    work_out_ranges();
  }
  return junction_changes != junction_changes_ || extractor_changes != extractor_changes_ || me().rig != before.rig ||
         me().hearts != before.hearts || me().cargo != before.cargo;
}

void Memory::set_kind(Cell cell, Kind kind) {
  if (kinds_[cell] == kind) {
    return;
  }
  if (kinds_[cell] == Kind::kExtractor) {
    std::erase_if(extractors_, [&](const Extractor& extractor) { return extractor.cell == cell; });
    ++extractor_changes_;
  }
  kinds_[cell] = kind;
  if (!is_open(kind) && kind != Kind::kShip) {
    for (const Cell step : grid::kSteps) {
      prospects_[cell + step] = 0;
    }
    prospects_[cell] = 0;
  }
}

void Memory::see_thing(Cell cell, const Thing& thing) {
  switch (thing.kind) {
    case Kind::kCog:
      see_cog(cell, thing);
      break;
    case Kind::kJunction:
      see_junction(cell, thing);
      break;
    case Kind::kExtractor:
      see_extractor(cell, thing);
      break;
    case Kind::kStation:
      stations_[thing.variety] = cell;
      break;
    case Kind::kHub:
      hub_hearts_ = thing.hearts;
      break;
    default:
      break;
  }
}

void Memory::see_cog(Cell cell, const Thing& thing) {
  const bool is_me = thing.offset == Cell{};
  if (!is_me && (thing.slot < 0 || thing.slot >= kCogs || thing.slot == slot_)) {
    return;
  }
  Cog& cog = cogs_[is_me ? slot_ : thing.slot];
  cog = {.slot = cog.slot,
         .cell = cell,
         .hp = thing.hp,
         .hearts = thing.hearts,
         .rig = thing.rig,
         .cargo = thing.elements,
         .seen_at = step_,
         .moved_at = cell == cog.cell && cog.seen_at != kNever ? cog.moved_at : step_};
}

void Memory::see_junction(Cell cell, const Thing& thing) {
  auto junction = std::ranges::find(junctions_, cell, &Junction::cell);
  const auto owner = static_cast<Owner>(thing.teams);
  if (junction == junctions_.end()) {
    junction = junctions_.insert(junction, {.cell = cell});
  } else if (junction->owner == owner && junction->seen_owner == owner && junction->ships == thing.ships) {
    return;
  }
  territory_.change_owner(cell, junction->owner, owner);
  *junction = {.cell = cell, .owner = owner, .seen_owner = owner, .ships = thing.ships};
  ++junction_changes_;
}

void Memory::see_extractor(Cell cell, const Thing& thing) {
  auto extractor = std::ranges::find(extractors_, cell, &Extractor::cell);
  if (extractor == extractors_.end()) {
    extractor = extractors_.insert(extractor, Extractor{});
    ++extractor_changes_;
  }
  *extractor = {cell, thing.variety, thing.elements[thing.variety]};
}

// Friendly ground proves a source within 10 cells, or the hub within 20, even one that has not been seen.
void Memory::work_out_ranges() {
  const auto is_friendly = [&](Cell cell) {
    return kinds_.shape().contains(cell) && ground()[cell] == Ground::kFriendly;
  };
  for (Junction& junction : junctions_) {
    const auto links = [&](const Junction& other) {
      return scores(other.owner) && within(other.cell, junction.cell, kJunctionRange);
    };
    const auto proves = [&](Cell offset) { return within(offset, {}, kProof) && is_friendly(junction.cell + offset); };
    junction.in_range = within(junction.cell, kHub, kHubRange) || std::ranges::any_of(junctions_, links) ||
                        std::ranges::any_of(offsets_in_view(), proves);
  }
}

void Memory::expect_wave() {
  const std::vector<Junction> before = junctions_;
  play_wave(junctions_);
  for (std::size_t number = 0; number < before.size(); ++number) {
    territory_.change_owner(before[number].cell, before[number].owner, junctions_[number].owner);
  }
  work_out_ranges();
  ++revision_;
  ++junction_changes_;
}

Victims Memory::next_victims() const {
  std::vector<Junction> future = junctions_;
  return play_wave(future);
}

}  // namespace cogas::cogs_vs_clips
