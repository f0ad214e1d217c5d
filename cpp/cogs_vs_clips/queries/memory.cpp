#include "cogs_vs_clips/queries/memory.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

namespace cogas::cogs_vs_clips {
namespace {

constexpr int kProof = 5;      // How much farther alignment reaches than territory.
constexpr int kMaxSide = 160;  // So that a record's number fits 16 bits.
constexpr int kMaxShips = 4;
constexpr int kMaxNumber = 100'000;
constexpr int kLastStep = 1'000'000'000;

void check(const Rules& rules, const Layout& layout, int slot) {
  const auto from = [](int least, std::initializer_list<int> numbers) {
    return std::min(numbers) >= least && std::max(numbers) <= kMaxNumber;
  };
  if (!from(1, {rules.side, rules.ticks, rules.team_size, rules.wave_period, rules.day_length, rules.solar[0],
                rules.solar[1]}) ||
      !from(0, {rules.first_wave, rules.move_energy}) || std::max({rules.side, rules.move_energy}) > kMaxSide ||
      std::min(rules.hub_range, rules.junction_range) < 0 ||
      std::max(rules.hub_range, rules.junction_range) > kMaxSide || rules.sight_squared < kSight * kSight ||
      rules.ships.size() > kMaxShips || std::ranges::min(rules.energy_caps) < rules.move_energy ||
      rules.spawns.size() != rules.hubs.size() * rules.team_size) {
    throw std::invalid_argument("a number of the rules is out of range");
  }
  if (slot < 0 || std::cmp_greater_equal(slot, rules.spawns.size())) {
    throw std::invalid_argument("there is no slot " + std::to_string(slot));
  }
  const grid::Shape shape(rules.side, rules.side);
  if (layout.kinds.shape() != shape || std::ranges::max(layout.kinds.with_rim()) >= static_cast<int>(Kind::kCog)) {
    throw std::invalid_argument("the layout needs a kind for each cell of the map");
  }
  const auto on_map = [&](Cell cell) { shape.check(cell); };
  std::ranges::for_each(rules.hubs, on_map);
  std::ranges::for_each(rules.spawns, on_map);
  std::ranges::for_each(rules.ships, on_map);
  std::ranges::for_each(layout.stations, on_map);
  std::ranges::for_each(layout.junctions, on_map, &Junction::cell);
  std::ranges::for_each(layout.extractors, on_map, &Extractor::cell);
  if (layout.junctions.size() > kMaxSide * 2) {
    throw std::invalid_argument("the layout has too many junctions");
  }
}

}  // namespace

Memory::Memory(bool expects_waves) : expects_waves_(expects_waves) { kinds_.fill_with_rim(Kind::kWall); }

void Memory::start(Rules rules, const Layout& layout, const Decoder& decoder, int slot) {
  if (decoder_) {
    throw std::invalid_argument("a memory is for one seat of one game");
  }
  check(rules, layout, slot);
  rules_ = std::move(rules);
  decoder_ = decoder;
  slot_ = slot;
  next_wave_ = rules_.first_wave;
  ticks_ = rules_.ticks;
  for (int rows = -kSight; rows <= kSight; ++rows) {
    half_widths_[rows + kSight] = std::min(static_cast<int>(std::sqrt(rules_.sight_squared - (rows * rows))), kSight);
  }
  cogs_.clear();
  for (const Cell spawn : rules_.spawns) {
    cogs_.push_back({.slot = static_cast<int>(cogs_.size()), .cell = spawn});
  }
  lay_out(layout);
  ++revision_;
  ++junction_changes_;
  ++openings_;
}

void Memory::lay_out(const Layout& layout) {
  const grid::Shape shape = layout.kinds.shape();
  kinds_ = grid::Grid<Kind>(shape);
  kinds_.fill_with_rim(Kind::kWall);
  kinds_.fill(Kind::kUnknown);
  seen_at_ = grid::Grid<int>(shape, kNever);
  prospects_ = grid::Grid<std::uint8_t>(shape, 1);
  junction_numbers_ = grid::Grid<std::int16_t>(shape);
  junction_numbers_.fill_with_rim(kNoRecord);
  extractor_numbers_ = junction_numbers_;
  territory_ = Territory(rules_, hub());
  stations_ = layout.stations;
  for (int row = 0; row < shape.rows(); ++row) {
    for (int col = 0; col < shape.cols(); ++col) {
      set_kind({row, col}, static_cast<Kind>(layout.kinds[Cell{row, col}]));
    }
  }
  junctions_ = layout.junctions;
  for (std::size_t number = 0; number < junctions_.size(); ++number) {
    junction_numbers_[junctions_[number].cell] = static_cast<std::int16_t>(number);
    if (junctions_[number].located) {
      set_kind(junctions_[number].cell, Kind::kJunction);
    }
  }
  for (const Extractor& extractor : layout.extractors) {
    set_kind(extractor.cell, Kind::kExtractor);
    see_extractor(extractor);
  }
}

bool Memory::see(std::span<const std::uint8_t> tokens, int step, double score, double all_scores) {
  if (!decoder_ || step < 0 || step > kLastStep) {
    throw std::invalid_argument(decoder_ ? "there is no step " + std::to_string(step) : "the memory has not started");
  }
  auto& decoder = *decoder_;
  if (step < step_) {
    rewind(step);
  }
  if (expects_waves_ && step >= next_wave_) {
    next_wave_ = rules_.next_wave(step);
    expect_wave();
  }
  const Elements stock = view_.stock;
  const bool first = step_ == kNever;
  if (first || !std::ranges::equal(tokens, tokens_)) {
    tokens_.assign(tokens.begin(), tokens.end());
    decoder.decode(tokens, view_);
  }
  count_held(step, score, all_scores);
  step_ = step;
  ++revision_;
  const auto is_own_hub = [](const Thing& thing) { return thing.kind == Kind::kHub && !thing.is_foreign(); };
  if (const auto seen = spawn_ ? view_.things.end() : std::ranges::find_if(view_.things, is_own_hub);
      seen != view_.things.end()) {
    spawn_ = hub() - seen->offset - view_.from_spawn;
  }
  const Cell here = spawn_.value_or(rules_.spawns[slot_]) + view_.from_spawn;
  if (!kinds_.shape().contains(here)) {
    return false;
  }
  const Cog before = me();
  const int changes = junction_changes_ + extractor_changes_;
  see_cells(here);
  for (const Thing& thing : view_.things) {
    if (kinds_.shape().contains(here + thing.offset)) {
      see_thing(here + thing.offset, thing);
    }
  }
  if (!first && stock != view_.stock) {
    Elements own{};
    std::ranges::transform(before.cargo, me().cargo, own.begin(), std::minus());
    ledger_.enter(rules_, step, stock, view_.stock, own);
  }
  const bool gained = me().rig != before.rig || me().hearts != before.hearts || me().cargo != before.cargo;
  succeeded_ = view_.acted && (!rules_.echoes_action || gained || me().cell != before.cell);
  return gained || changes != junction_changes_ + extractor_changes_;
}

// The last frame's step was wrong. What it showed counts as seen just before this one.
void Memory::rewind(int step) {
  const auto clamp = [step](int& when) { when = std::min(when, std::max(step - 1, 0)); };
  std::ranges::for_each(seen_at_.with_rim(), clamp);
  std::ranges::for_each(cogs_, clamp, &Cog::seen_at);
  std::ranges::for_each(cogs_, clamp, &Cog::moved_at);
  std::ranges::for_each(ledger_.drilled_at, clamp);
  clamp(ledger_.deposit_at);
  next_wave_ = rules_.next_wave(step - 1);
  ticks_ = rules_.ticks;
}

void Memory::count_held(int step, double score, double all_scores) {
  if (view_.progress > 0 && step > 0) {
    ticks_ = static_cast<int>(std::min<std::int64_t>(ticks_, std::int64_t{256} * step / view_.progress));
  }
  const auto count = [&](double gain) {
    const double junctions = gain * ticks_;
    return junctions > 0 && junctions < kMaxNumber ? static_cast<int>(std::lround(junctions)) : 0;
  };
  if (step_ != kNever && step == step_ + 1) {
    held_ = count(score - score_);
    most_held_ = std::max(most_held_, held_);
    rivals_hold_ = std::max(count(all_scores - all_scores_) - held_, 0);
  }
  score_ = score;
  all_scores_ = all_scores;
}

// A row at a time, since little differs from what is known.
void Memory::see_cells(Cell here) {
  const int last = rules_.side - 1;
  for (int row = std::max(here.row - kSight, 0); row <= std::min(here.row + kSight, last); ++row) {
    const int half = std::min(half_width(row - here.row), view_.reach - std::abs(row - here.row));
    const Cell first{row, std::max(here.col - half, 0)};
    const int count = std::min(here.col + half, last) + 1 - first.col;
    if (count <= 0) {
      continue;
    }
    const int place = View::place(first - here);
    if (std::memcmp(&kinds_[first], &view_.kinds[place], count) != 0) {
      for (int cols = 0; cols < count; ++cols) {
        set_kind(first + Cell{0, cols}, view_.kinds[place + cols]);
      }
    }
    territory_.see(first, std::span(view_.ground).subspan(place, count));
    std::fill_n(&seen_at_[first], count, step_);
    std::fill_n(&prospects_[first], count, 0);
  }
}

void Memory::set_kind(Cell cell, Kind kind) {
  if (kinds_[cell] == kind) {
    return;
  }
  if (const int number = std::exchange(extractor_numbers_[cell], kNoRecord); number != kNoRecord) {
    for (auto later = extractors_.erase(extractors_.begin() + number); later != extractors_.end(); ++later) {
      --extractor_numbers_[later->cell];
    }
    ++extractor_changes_;
  }
  openings_ += static_cast<int>(is_open(kind) && !is_open(kinds_[cell]));
  kinds_[cell] = kind;
  prospects_[cell] = 0;
  if (!is_open(kind) && kind != Kind::kShip) {
    for (const Cell step : grid::kSteps) {
      prospects_[cell + step] = 0;
    }
  }
}

void Memory::see_thing(Cell cell, const Thing& thing) {
  if (thing.kind == Kind::kCog) {
    see_cog(cell, thing);
  } else if (thing.kind == Kind::kJunction) {
    see_junction(cell, thing);
  } else if (thing.kind == Kind::kExtractor) {
    see_extractor({cell, thing.variety, thing.elements[thing.variety]});
  } else if (thing.kind == Kind::kStation && !thing.is_foreign()) {
    stations_[thing.variety - 1] = cell;
  } else if (thing.kind == Kind::kHub && !thing.is_foreign()) {
    hub_hearts_ = thing.hearts;
  }
}

void Memory::see_cog(Cell cell, const Thing& thing) {
  const bool is_me = thing.offset == Cell{};
  if (!is_me && (thing.slot < 0 || std::cmp_greater_equal(thing.slot, cogs_.size()) || thing.slot == slot_)) {
    return;
  }
  Cog& cog = cogs_[is_me ? slot_ : thing.slot];
  cog = {.slot = cog.slot,
         .cell = cell,
         .hp = thing.hp,
         .energy = thing.energy,
         .hearts = thing.hearts,
         .rig = thing.rig,
         .cargo = thing.elements,
         .seen_at = step_,
         .moved_at = cell == cog.cell && cog.seen_at != kNever ? cog.moved_at : step_};
}

void Memory::see_junction(Cell cell, const Thing& thing) {
  std::int16_t& number = junction_numbers_[cell];
  for (const Cell step : std::span(grid::kSteps).first(number == kNoRecord ? grid::kSteps.size() : 0)) {
    if (std::int16_t& near = junction_numbers_[cell + step]; near != kNoRecord && !junctions_[near].located) {
      std::swap(number, near);
      break;
    }
  }
  const bool known = number != kNoRecord;
  if (!known) {
    number = static_cast<std::int16_t>(junctions_.size());
    junctions_.push_back({.cell = cell});
  }
  Junction& junction = junctions_[number];
  const auto owner = static_cast<Owner>(thing.teams);
  const unsigned ships = rules_.captures_first ? likely_ship(junction, owner) : thing.ships;
  if (known && junction.located && junction.owner == owner && junction.seen_owner == owner && junction.ships == ships) {
    return;
  }
  if (junction.cell != cell) {
    territory_.change_owner(junction.cell, std::exchange(junction.owner, Owner::kNeutral), Owner::kNeutral);
  }
  territory_.change_owner(cell, junction.owner, owner);
  junction = {.cell = cell, .owner = owner, .seen_owner = owner, .ships = ships};
  ++junction_changes_;
  see_cells(cell - thing.offset);  // The ground in view is as seen, whatever the known sources make it.
}

// Where junctions show no ship's tag, one of the Clips' is taken to be in the lane of the nearest ship.
unsigned Memory::likely_ship(const Junction& junction, Owner owner) const {
  if (owner != Owner::kClips || rules_.ships.empty()) {
    return 0;
  }
  const auto distance = [&](Cell ship) { return grid::squared_distance(ship, junction.cell); };
  const auto nearest =
      static_cast<unsigned>(std::ranges::min_element(rules_.ships, {}, distance) - rules_.ships.begin());
  return junction.ships != 0 ? junction.ships : 1U << nearest;
}

void Memory::see_extractor(const Extractor& extractor) {
  std::int16_t& number = extractor_numbers_[extractor.cell];
  if (number == kNoRecord) {
    number = static_cast<std::int16_t>(extractors_.size());
    extractors_.emplace_back();
    ++extractor_changes_;
  }
  extractors_[number] = extractor;
}

bool Memory::is_taken(Cell cell) const {
  return std::ranges::any_of(cogs_, [&](const Cog& cog) { return cog.cell == cell && is_other_in_view(cog); });
}

Owner Memory::owner_at(Cell cell) const {
  return junction_numbers_[cell] == kNoRecord ? Owner::kNeutral : junctions_[junction_numbers_[cell]].owner;
}

// Friendly ground proves a source within 10 cells, or the hub within 20, even one that has not been seen.
const std::vector<Junction>& Memory::junctions() const {
  if (std::exchange(ranged_at_, junction_changes_) == junction_changes_) {
    return junctions_;
  }
  std::vector<Cell> links;
  for (const Junction& junction : junctions_) {
    if (scores(junction.owner)) {
      links.push_back(junction.cell);
    }
  }
  const auto square = offsets_in_square();
  const auto near = std::span(square.begin(),
                              std::ranges::partition_point(square, [](Cell each) { return within(each, {}, kProof); }));
  for (Junction& junction : junctions_) {
    const auto is_link = [&](Cell link) { return within(link, junction.cell, rules_.junction_range); };
    const auto proves = [&](Cell offset) {
      return kinds_.shape().contains(junction.cell + offset) && ground()[junction.cell + offset] == Ground::kFriendly;
    };
    junction.in_range = within(junction.cell, hub(), rules_.hub_range) || std::ranges::any_of(links, is_link) ||
                        std::ranges::any_of(near, proves);
  }
  return junctions_;
}

void Memory::assume(std::size_t number, Owner owner) {
  Junction& junction = junctions_.at(number);
  territory_.change_owner(junction.cell, junction.owner, owner);
  junction.ships = rules_.captures_first ? likely_ship(junction, owner) : junction.ships;
  junction.owner = owner;
  ++revision_;
  ++junction_changes_;
  if (me().seen_at == step_ && step_ != kNever) {
    see_cells(me().cell);
  }
}

void Memory::expect_wave() {
  const std::vector<Junction> before = junctions_;
  play_wave(rules_, junctions_);
  for (std::size_t number = 0; number < before.size(); ++number) {
    territory_.change_owner(before[number].cell, before[number].owner, junctions_[number].owner);
  }
  ++revision_;
  ++junction_changes_;
}

Victims Memory::next_victims() const {
  std::vector<Junction> future = junctions_;
  return play_wave(rules_, future);
}

}  // namespace cogas::cogs_vs_clips
