#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "cogs_vs_clips/world/layout.h"

namespace cogas::cogs_vs_clips::polyworld {

// A set of stations that are hubs, ships or junctions, by their number in Map::nodes.
class Nodes {
 public:
  static constexpr int kCapacity = 192;

  void insert(int node) { words_[node / 64] |= bit(node); }
  void erase(int node) { words_[node / 64] &= ~bit(node); }
  [[nodiscard]] bool empty() const { return (words_[0] | words_[1] | words_[2]) == 0; }

  friend Nodes operator&(const Nodes& a, const Nodes& b) {
    return combine(a, b, [](Word x, Word y) { return x & y; });
  }
  friend Nodes operator|(const Nodes& a, const Nodes& b) {
    return combine(a, b, [](Word x, Word y) { return x | y; });
  }
  friend Nodes operator-(const Nodes& a, const Nodes& b) {
    return combine(a, b, [](Word x, Word y) { return x & ~y; });
  }

  // In ascending order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int word = 0; word < std::ssize(words_); ++word) {
      for (Word left = words_[word]; left != 0; left &= left - 1) {
        visit((word * 64) + std::countr_zero(left));
      }
    }
  }

 private:
  using Word = std::uint64_t;

  static Word bit(unsigned node) { return Word{1} << (node % 64); }

  template <class Operation>
  static Nodes combine(Nodes a, const Nodes& b, Operation operation) {
    for (int word = 0; word < std::ssize(a.words_); ++word) {
      a.words_[word] = operation(a.words_[word], b.words_[word]);
    }
    return a;
  }

  std::array<Word, kCapacity / 64> words_{};
};

// A station that can be part of a chain and give territory: a hub, ship or junction.
struct Node {
  int station = 0;
  Cell cell;
  Nodes short_links;  // The nodes within kShortRange,
  Nodes long_links;   // and within kLongRange.
  Nodes overlaps;     // Those whose territory may reach the square round this one's.
};

// All that never changes in a game. Copies of a world share it.
struct Map : Layout {
  explicit Map(Layout layout);

  [[nodiscard]] int seats() const { return static_cast<int>(spawns.size()); }
  [[nodiscard]] int teams() const { return seats() / kTeamSize; }

  // The nodes of `through` that a chain of `links` joins to `from`, with `from` itself.
  [[nodiscard]] Nodes chained(Nodes from, Nodes through, Nodes Node::* links) const;
  [[nodiscard]] Nodes linked(const Nodes& from, Nodes Node::* links) const;

  std::vector<std::uint16_t> station_at;  // A plane. Only the places of stations mean anything.
  std::vector<Node> nodes;                // In the order of their stations.
  std::vector<std::uint8_t> node_of;      // By station.
  Nodes junctions;
  Nodes ships;
};

}  // namespace cogas::cogs_vs_clips::polyworld
