#include "cogs_vs_clips/queries/tokens.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace cogas::cogs_vs_clips {
namespace {

using namespace std::string_literals;
using Field = Decoder::Field;

constexpr int kPlaces = View::kSide * View::kSide;
constexpr int kLabels = 3;
constexpr int kMaxTokens = 500;  // Where a server cuts the list, which runs from the nearest cell outwards.

// Per place and direction of kSteps: the ground of that neighbour, where it differs. Otherwise kNoBorder.
using Borders = std::array<std::array<std::uint8_t, 4>, kPlaces>;
constexpr std::uint8_t kNoBorder = kLabels;

constexpr std::array<const char*, kElements> kElementNames{"carbon", "oxygen", "germanium", "silicon"};
constexpr std::array<const char*, 4> kRigNames{"aligner", "scrambler", "miner", "scout"};
constexpr std::array<const char*, 4> kDirectionNames{"north", "south", "west", "east"};

std::map<std::string, Decoder::Feature> known_features() {
  std::map<std::string, Decoder::Feature> known{
      {"lp:north", {Field::kRow, 0, -1}},
      {"lp:south", {Field::kRow}},
      {"lp:west", {Field::kCol, 0, -1}},
      {"lp:east", {Field::kCol}},
      {"last_action", {Field::kActed}},
      {"episode_completion_pct", {Field::kProgress}},
      {"territory:here", {Field::kGroundHere}},
      {"tag", {Field::kTag}},
      {"agent_id", {Field::kSlot}},
  };
  const auto add_amount = [&](const std::string& name, Field field, int which) {
    known[name] = {field, which, 1};
    known[name + ":p1"] = {field, which, 256};
  };
  add_amount("inv:hp", Field::kHp, 0);
  add_amount("inv:energy", Field::kEnergy, 0);
  add_amount("inv:heart", Field::kHearts, 0);
  for (int which = 0; which < 4; ++which) {
    add_amount("inv:"s + kElementNames[which], Field::kElement, which);
    add_amount("team:"s + kElementNames[which], Field::kStock, which);
    known["inv:"s + kRigNames[which]] = {Field::kRig, which + 1};
    known["territory:"s + kDirectionNames[which]] = {Field::kBorder, which};
  }
  return known;
}

std::map<std::string, Decoder::Tag> known_tags() {
  std::map<std::string, Decoder::Tag> known{
      {"type:agent", {Kind::kCog}},
      {"type:wall", {Kind::kWall}},
      {"type:hub", {Kind::kHub}},
      {"type:junction", {Kind::kJunction}},
      {"type:ship", {Kind::kShip}},
      {"team:cogs", {.teams = static_cast<unsigned>(Owner::kCogs)}},
      {"team:clips", {.teams = static_cast<unsigned>(Owner::kClips)}},
  };
  for (int which = 0; which < 4; ++which) {
    known["type:"s + kElementNames[which] + "_extractor"] = {Kind::kExtractor, which};
    known["type:"s + kRigNames[which]] = {Kind::kStation, which + 1};
    known["clips:ship:" + std::to_string(which)] = {.ships = 1U << static_cast<unsigned>(which)};
  }
  return known;
}

int checked_byte(int value, const std::string& what) {
  if (value < 0 || value > UINT8_MAX) {
    throw std::invalid_argument(what + " must be 0 to 255, not " + std::to_string(value));
  }
  return value;
}

void read_global(View& view, const Decoder::Feature& feature, int value) {
  switch (feature.field) {
    case Field::kRow:
      view.from_spawn.row += feature.scale * value;
      break;
    case Field::kCol:
      view.from_spawn.col += feature.scale * value;
      break;
    case Field::kStock:
      view.stock[feature.which] += feature.scale * value;
      break;
    case Field::kActed:
      view.acted = value != 0;
      break;
    case Field::kProgress:
      view.progress = value;
      break;
    case Field::kGroundHere:
      view.ground.fill(static_cast<Ground>(value % kLabels));
      break;
    default:
      break;
  }
}

// Works outwards from the cog: a cell has the ground of its inner neighbour, unless that one reports a border.
void spread_ground(const Borders& borders, View& view) {
  const auto spread = [&](int inner, int direction) {
    const Cell step = grid::kSteps[direction];
    for (int count = 0; count < kSight; ++count) {
      const std::uint8_t across = borders[inner][direction];
      const Ground ground = across == kNoBorder ? view.ground[inner] : static_cast<Ground>(across);
      inner += (step.row * View::kSide) + step.col;
      view.ground[inner] = ground;
    }
  };
  spread(View::place({}), 2);
  spread(View::place({}), 3);
  for (int col = -kSight; col <= kSight; ++col) {
    spread(View::place({0, col}), 0);
    spread(View::place({0, col}), 1);
  }
}

}  // namespace

std::span<const Cell> offsets_in_square() {
  static const std::vector<Cell> offsets = [] {
    std::vector<Cell> all;
    for (int row = -kSight; row <= kSight; ++row) {
      for (int col = -kSight; col <= kSight; ++col) {
        all.push_back({row, col});
      }
    }
    std::ranges::stable_sort(all, {}, [](Cell offset) { return grid::squared_distance(offset, {}); });
    return all;
  }();
  return offsets;
}

Decoder::Decoder(const Tables& tables)
    : centre_{checked_byte(tables.centre.row, "the view's centre"),
              checked_byte(tables.centre.col, "the view's centre")},
      global_location_(checked_byte(tables.global_location, "global_location")),
      empty_location_(checked_byte(tables.empty_location, "empty_location")) {
  auto features = known_features();
  for (const auto& [name, id] : tables.features) {
    features_[checked_byte(id, "the id of feature " + name)] = features[name];
  }
  auto tags = known_tags();
  for (std::size_t id = 0; id < std::min(tables.tags.size(), tags_.size()); ++id) {
    tags_[id] = tags[tables.tags[id]];
  }
}

void Decoder::decode(std::span<const std::uint8_t> tokens, View& view) const {
  view.from_spawn = {};
  view.stock = {};
  view.progress = 0;
  view.acted = false;
  view.ground.fill(Ground::kNeutral);
  view.kinds.fill(Kind::kFloor);
  view.things.clear();
  std::array<std::uint8_t, kPlaces> thing_numbers{};  // Counted from 1.
  Borders borders;
  borders.fill({kNoBorder, kNoBorder, kNoBorder, kNoBorder});
  bool bordered = false;
  Cell offset;

  const bool full = tokens.size() >= 3 * kMaxTokens;
  tokens = tokens.first(std::min<std::size_t>(tokens.size(), 3 * kMaxTokens));
  for (; tokens.size() >= 3 && tokens[0] != empty_location_; tokens = tokens.subspan(3)) {
    const Feature& feature = features_[tokens[1]];
    offset = Cell{tokens[0] / 16, tokens[0] % 16} - centre_;
    if (tokens[0] == global_location_) {
      read_global(view, feature, tokens[2]);
    } else if (std::max(std::abs(offset.row), std::abs(offset.col)) > kSight) {
      continue;
    } else if (feature.field == Field::kBorder) {
      borders[View::place(offset)][feature.which] = tokens[2] % kLabels;
      bordered = true;
    } else if (feature.field == Field::kTag && tags_[tokens[2]].kind == Kind::kWall) {
      view.kinds[View::place(offset)] = Kind::kWall;
    } else if (feature.field >= Field::kTag) {
      std::uint8_t& number = thing_numbers[View::place(offset)];
      if (number == 0) {
        view.things.push_back({.offset = offset});
        number = static_cast<std::uint8_t>(view.things.size());
      }
      describe(view.things[number - 1], feature, tokens[2]);
    }
  }
  view.reach = tokens.empty() && full ? std::abs(offset.row) + std::abs(offset.col) - 1 : 2 * kSight;
  std::erase_if(view.things, [&](const Thing& thing) {
    return std::abs(thing.offset.row) + std::abs(thing.offset.col) > view.reach;
  });
  for (const Thing& thing : view.things) {
    view.kinds[View::place(thing.offset)] = thing.kind == Kind::kCog ? Kind::kFloor : thing.kind;
  }
  if (bordered) {
    spread_ground(borders, view);
  }
}

void Decoder::describe(Thing& thing, const Feature& feature, std::uint8_t value) const {
  switch (feature.field) {
    case Field::kTag:
      if (tags_[value].kind != Kind::kUnknown) {
        thing.kind = tags_[value].kind;
        thing.variety = tags_[value].variety;
      }
      thing.teams |= tags_[value].teams;
      thing.ships |= tags_[value].ships;
      break;
    case Field::kSlot:
      thing.slot = value;
      break;
    case Field::kHp:
      thing.hp += feature.scale * value;
      break;
    case Field::kEnergy:
      thing.energy += feature.scale * value;
      break;
    case Field::kHearts:
      thing.hearts += feature.scale * value;
      break;
    case Field::kRig:
      thing.rig = static_cast<Rig>(feature.which);
      break;
    default:
      thing.elements[feature.which] += feature.scale * value;
      break;
  }
}

}  // namespace cogas::cogs_vs_clips
