// From the tokens of one observation to what they say.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "cogs_vs_clips/queries/records.h"

namespace cogas::cogs_vs_clips {

// Whatever stands on a cell in view.
struct Thing {
  Cell offset;  // From the cog that sees it.
  Kind kind = Kind::kWall;
  int variety = 0;     // An extractor's element, or the Rig that a station gives.
  unsigned teams = 0;  // The bits of Owner.
  unsigned ships = 0;
  int slot = -1;
  int hp = 0;
  int energy = 0;
  int hearts = 0;
  Rig rig = Rig::kNone;
  Elements elements{};

  [[nodiscard]] bool is_foreign() const { return teams == static_cast<unsigned>(Owner::kClips); }
};

struct View {
  static constexpr int kSide = (2 * kSight) + 1;

  // Where an offset in view is kept, in `ground` and the like.
  static constexpr int place(Cell offset) { return ((offset.row + kSight) * kSide) + offset.col + kSight; }

  Cell from_spawn;
  Elements stock{};
  int progress = 0;    // The share of the game that has been played, in 256ths, rounded down.
  bool acted = false;  // The last action is reported as a move.
  int reach = 0;       // All is told of the cells up to so many steps away. A crowd can cut the list of tokens short.
  std::array<Kind, kSide * kSide> kinds{};  // A cog's cell is kFloor.
  std::array<Ground, kSide * kSide> ground{};
  std::vector<Thing> things;  // All but walls, the cog itself included.
};

// The offsets of the cells of the square round a cog, nearest first.
std::span<const Cell> offsets_in_square();

// The tables of a server's `player_config` frame.
struct Tables {
  std::map<std::string, int> features;
  std::vector<std::string> tags;
  Cell centre;  // The row and column of the cog itself in a token's location.
  int global_location = 0;
  int empty_location = 0;
};

class Decoder {
 public:
  // Names that it does not know are ignored. Throws std::invalid_argument for an id or location that is no byte.
  explicit Decoder(const Tables& tables);

  // `tokens` is triples of location, feature and value. Any bytes are safe.
  void decode(std::span<const std::uint8_t> tokens, View& view) const;

  enum class Field : std::uint8_t {
    kIgnored,
    kRow,
    kCol,
    kStock,
    kActed,
    kProgress,
    kGroundHere,
    kBorder,
    kTag,
    kSlot,
    kHp,
    kEnergy,
    kHearts,
    kRig,
    kElement,
  };

  // What a feature's value means: so many times `scale` of the field, or of its element, rig or direction `which`.
  struct Feature {
    Field field = Field::kIgnored;
    int which = 0;
    int scale = 1;
  };

  struct Tag {
    Kind kind = Kind::kUnknown;
    int variety = 0;
    unsigned teams = 0;
    unsigned ships = 0;
  };

 private:
  static constexpr int kByteValues = 256;

  void describe(Thing& thing, const Feature& feature, std::uint8_t value) const;

  std::array<Feature, kByteValues> features_{};
  std::array<Tag, kByteValues> tags_{};
  Cell centre_;
  int global_location_;
  int empty_location_;
};

}  // namespace cogas::cogs_vs_clips
