#include "cogs_vs_clips/world/observation.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace cogas::cogs_vs_clips::polyworld {
namespace {

static_assert(std::endian::native == std::endian::little);

namespace feature {
constexpr int kGroup = 0, kProgress = 1, kLastAction = 2, kLastReward = 3, kTag = 6;
constexpr int kEastward = 7, kWestward = 8, kNorthward = 9, kSouthward = 10, kSlot = 11;
constexpr int kHp = 20, kHearts = 22, kEnergy = 24, kSolar = 34, kHeartOutput = 53, kMoved = 68, kGround = 69;
constexpr Goods kGoods{14, 12, 16, 18}, kRecipe{37, 36, 38, 39}, kYield{49, 48, 50, 51}, kBank{62, 60, 64, 66};
constexpr std::array<int, kRigs> kRigWorn{0, 26, 28, 30, 32}, kRigOutput{0, 55, 56, 57, 58};
constexpr std::array<int, kActions> kBorder{0, 70, 71, 73, 72};
}  // namespace feature

namespace tag {
constexpr int kOwnNet = 5, kRival = 6, kOwnTeam = 7, kCog = 8, kHub = 12, kJunction = 13, kShip = 18, kWall = 20;
constexpr Goods kExtractor{10, 15, 11, 19};
constexpr std::array<int, kRigs> kRigStation{0, 9, 17, 14, 16};
}  // namespace tag

constexpr int kGlobal = 254;
constexpr int kPadding = 255;
constexpr int kViewSide = (2 * kSight) + 1;
constexpr int kViewCells = kViewSide * kViewSide;

// Appends tokens at one location. It may write one byte past them.
struct Pen {
  std::uint8_t* end;
  std::uint32_t location = 0;

  void token_if(bool wanted, std::uint32_t id, std::uint32_t value) {
    const std::uint32_t word = location | (id << 8U) | (value << 16U);
    std::memcpy(end, &word, sizeof(word));
    end += kTokenBytes * static_cast<int>(wanted);
  }
  void token(int id, int value) { token_if(true, id, value); }
  void tags(std::initializer_list<int> all) {
    for (const int each : all) {
      token(feature::kTag, each);
    }
  }
  void small_amount(int id, int value) { token_if(value > 0, id, value); }
  void amount(int id, std::uint32_t value) {
    token_if(value > 0, id, value % 256);
    token_if(value >= 256, id + 1, value / 256);
  }
  void amounts(const Goods& ids, const Goods& goods) {
    for (int element = 0; element < kElements; ++element) {
      amount(ids[element], goods[element]);
    }
  }
};

template <class Write>
void compose(Phrase& phrase, Write write) {
  phrase.bytes = {};
  Pen pen{phrase.bytes.data()};
  write(pen);
  phrase.size = pen.end - phrase.bytes.data();
}

// What is known of a tile without looking at the world.
struct Look {
  Phrase phrase{};                             // Of a tile whose tokens never change, as its own team sees it.
  std::uint8_t owner = kNeutral;               // Or a team, if its rivals see it differently,
  std::array<std::uint64_t, 2> rival_flips{};  // with these bits of its first 16 bytes flipped.
};

std::array<Look, tile::kCount> make_looks() noexcept {
  std::array<Look, tile::kCount> looks;
  const auto belongs = [&](int tile, int owner, std::initializer_list<int> tokens) {
    looks[tile].owner = owner;
    for (const int token : tokens) {
      const unsigned value_byte = (token * kTokenBytes) + 2;
      looks[tile].rival_flips[value_byte / 8] |= std::uint64_t{1} << (8 * (value_byte % 8));
    }
  };
  compose(looks[tile::kWall].phrase, [](Pen& pen) { pen.tags({tag::kWall}); });
  for (int slot = 0; slot < kMaxSeats; ++slot) {
    belongs(tile::kCog + slot, owner_of(slot), {1, 2});
  }
  for (int which = 0; which < 4; ++which) {
    compose(looks[tile::kShip + which].phrase, [&](Pen& pen) { pen.tags({tag::kRival, tag::kShip, which}); });
    compose(looks[tile::kExtractor + which].phrase, [&](Pen& pen) {
      pen.tags({tag::kExtractor[which]});
      pen.token(feature::kGoods[which], 0);
      pen.token(feature::kYield[which], 0);
    });
  }
  for (int owner = 1; owner < kOwners; ++owner) {
    belongs(tile::kHub + owner, owner, {0, 1});
    belongs(tile::kJunction + owner, owner, {0, 1});
    for (int rig = kAligner; rig < kRigs; ++rig) {
      const int tile = tile::kRigStation + (owner * kRigs) + rig;
      belongs(tile, owner, {0});
      compose(looks[tile].phrase, [&](Pen& pen) {
        pen.tags({tag::kOwnTeam, tag::kRigStation[rig]});
        pen.amounts(feature::kRecipe, kGear[rig].cost);
        pen.token(feature::kRigOutput[rig], 1);
      });
    }
  }
  return looks;
}

const std::array<Look, tile::kCount> kLooks = make_looks();

// A row of the view takes 16 bytes, so that a cell's index is the location of its tokens.
using View = std::array<std::uint8_t, kViewSide * 16>;
constexpr int offset_at(int location) { return offset_of({(location / 16) - kSight, (location % 16) - kSight}); }

// By Manhattan distance, then row, then column.
constexpr auto kViewOrder = [] {
  std::array<std::uint8_t, kViewCells> order{};
  auto* next = order.data();
  const auto magnitude = [](int gap) { return gap < 0 ? -gap : gap; };
  for (int distance = 0; distance <= 2 * kSight; ++distance) {
    for (int row = 0; row < kViewSide; ++row) {
      for (int col = 0; col < kViewSide; ++col) {
        if (magnitude(row - kSight) + magnitude(col - kSight) == distance) {
          *next++ = (16 * row) + col;
        }
      }
    }
  }
  return order;
}();

// Nonzero if a neighbour of this cell of the territory has another owner.
std::uint8_t borders(const std::uint8_t* owner) {
  const unsigned here = *owner;
  return (here ^ owner[-1]) | (here ^ owner[1]) | (here ^ owner[-kStride]) | (here ^ owner[kStride]);
}

// Lists, in order, the locations that have tokens to send, and returns their number.
int list_locations(const Tile* tiles, const std::uint8_t* owners, View& locations) {
  View busy;
  for (int row = 0; row < kViewSide; ++row) {
    const Tile* tile = tiles + offset_at(16 * row);
    const std::uint8_t* owner = owners + offset_at(16 * row);
    for (int col = 0; col < 16; ++col) {
      const std::uint8_t any = tile[col] | borders(owner + col);
      busy[(16 * row) + col] = static_cast<unsigned>(any != 0) & static_cast<unsigned>(tile[col] != tile::kOffMap);
    }
  }
  std::size_t count = 0;
  [&]<std::size_t... kRank>(std::index_sequence<kRank...>) {
    ((locations[count] = kViewOrder[kRank], count += busy[kViewOrder[kRank]]), ...);
  }(std::make_index_sequence<kViewCells>());
  return static_cast<int>(count);
}

// Copies a phrase eight bytes at a time, and fills in the location of each token. It may write 56 bytes.
void write_phrase(Pen& pen, const Phrase& phrase, const Look& look, bool rival) {
  constexpr std::array<std::uint64_t, 3> kLocationBytes{0x0001000001000001, 0x0100000100000100, 0x0000010000010000};
  const std::size_t size = phrase.size;
  const auto copy_word = [&](std::size_t word) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, reinterpret_cast<const char*>(&phrase) + (8 * word), sizeof(bytes));
    bytes |= kLocationBytes[word % 3] * pen.location;
    bytes ^= word < 2 ? look.rival_flips[word % 2] * static_cast<int>(rival) : 0;
    std::memcpy(pen.end + (8 * word), &bytes, sizeof(bytes));
  };
  copy_word(0);
  copy_word(1);
  if (size > 16) {
    for (const std::size_t word : {2, 3, 4, 5, 6}) {
      copy_word(word);
    }
  }
  pen.end += size;
}

void write_globals(Pen& pen, const World& world, int slot, int ground) {
  const Cog& cog = world.cogs()[slot];
  const Cell away = cell_of(cog.place) - world.map().spawns[slot];
  pen.location = kGlobal;
  pen.token(feature::kProgress, 255 * world.tick() / kTicks);
  pen.token(feature::kLastAction, cog.last_action);
  pen.token(feature::kLastReward, 0);
  pen.token(feature::kMoved, static_cast<int>(cog.outcome == Outcome::kMoved));
  pen.small_amount(away.col > 0 ? feature::kEastward : feature::kWestward, std::abs(away.col));
  pen.small_amount(away.row < 0 ? feature::kNorthward : feature::kSouthward, std::abs(away.row));
  pen.amounts(feature::kBank, world.holdings(owner_of(slot)).bank);
  pen.token(feature::kGround, ground);
}

void describe_cog(Pen& pen, const Cog& cog, int slot, int tick) {
  pen.tags({tag::kCog, tag::kOwnTeam});
  pen.token(feature::kGroup, 0);
  pen.token(feature::kSlot, slot);
  pen.amount(feature::kHp, cog.hp);
  pen.small_amount(feature::kHearts, cog.hearts);
  pen.small_amount(feature::kEnergy, cog.energy);
  pen.token(feature::kSolar, solar_energy(tick));
  for (int element = 0; element < kElements; ++element) {
    pen.small_amount(feature::kGoods[element], cog.cargo[element]);
  }
  pen.token_if(cog.rig != kNoRig, feature::kRigWorn[cog.rig], 1);
}

}  // namespace

Observer::Observer(const World& world) : world_(world) {
  const auto phrase_of = [&](int tile) -> Phrase& { return changing_[tile - tile::kCog]; };
  for (int slot = 0; slot < world.seats(); ++slot) {
    compose(phrase_of(tile::kCog + slot), [&](Pen& pen) { describe_cog(pen, world.cogs()[slot], slot, world.tick()); });
  }
  compose(phrase_of(tile::kJunction + kNeutral), [](Pen& pen) { pen.tags({tag::kJunction}); });
  for (int owner = 1; owner < kOwners; ++owner) {
    const Holdings& holdings = world.holdings(owner);
    compose(phrase_of(tile::kJunction + owner), [&](Pen& pen) {
      pen.tags({tag::kOwnTeam, tag::kOwnNet});
      pen.amounts(feature::kGoods, holdings.bank);
      pen.tags({tag::kJunction});
    });
    compose(phrase_of(tile::kHub + owner), [&](Pen& pen) {
      pen.tags({tag::kOwnTeam, tag::kOwnNet});
      pen.amounts(feature::kGoods, holdings.bank);
      pen.tags({tag::kHub});
      pen.small_amount(feature::kHearts, holdings.hearts);
      pen.amounts(feature::kRecipe, kHeartCost);
      pen.token(feature::kHeartOutput, 1);
    });
  }
}

void Observer::observe(int slot, std::uint8_t* into) const {
  const Cog& cog = world_.cogs()[slot];
  const int team = owner_of(slot);
  const Tile* tiles = world_.tiles() + cog.place;
  const std::uint8_t* owners = world_.territory().owners() + cog.place;
  std::array<std::uint8_t, kOwners> labels{0, 2, 2, 2, 2};  // Neutral, friendly and anyone else's, by owner.
  labels[team] = 1;

  std::array<std::uint8_t, kObservationBytes + (2 * sizeof(Phrase))> tokens;  // The last cell may run over.
  Pen pen{tokens.data()};
  write_globals(pen, world_, slot, labels[*owners]);
  View locations;
  const int count = list_locations(tiles, owners, locations);
  for (int rank = 0; rank < count && pen.end < &tokens[kObservationBytes]; ++rank) {
    pen.location = locations[rank];
    const int offset = offset_at(locations[rank]);
    const Tile tile = tiles[offset];
    const Look& look = kLooks[tile];
    const bool changes = tile >= tile::kCog && tile < tile::kShip;
    write_phrase(pen, changes ? changing_[tile - tile::kCog] : look.phrase, look, look.owner != team);
    if (tile >= tile::kExtractor && tile < tile::kRigStation) {
      pen.end[-1 - kTokenBytes] = world_.stock_at(cog.place + offset);
      pen.end[-1] = kGear[cog.rig].dig;
    }
    if (const std::uint8_t* ground = owners + offset; borders(ground) != 0) {
      const int here = *ground;
      for (const Action side : {kNorth, kEast, kSouth, kWest}) {
        const int there = ground[kMoves[side]];
        pen.token_if(there != here, feature::kBorder[side], (3 * labels[here]) + labels[there]);
      }
    }
  }
  const auto size = std::min<std::size_t>(pen.end - tokens.data(), kObservationBytes);
  std::memcpy(into, tokens.data(), size);
  std::memset(into + size, kPadding, kObservationBytes - size);
}

void observe(const World& world, std::uint8_t* into) {
  const Observer observer(world);
  for (int slot = 0; slot < world.seats(); ++slot) {
    observer.observe(slot, into + (slot * kObservationBytes));
  }
}

}  // namespace cogas::cogs_vs_clips::polyworld
