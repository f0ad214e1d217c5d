#pragma once
#include <cstddef>
#include <cstdint>
#include <utility>

namespace cogas::tribal_village {

// The game's generator, xorshift64. Every call draws, even when its answer is certain.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t draw() {
    state_ ^= state_ << 13U;
    state_ ^= state_ >> 7U;
    state_ ^= state_ << 17U;
    return state_;
  }

  int below(size_t count) { return static_cast<int>(draw() % count); }
  int between(int low, int high) { return low + below(high - low + 1); }  // Both ends are possible.
  bool chance(double probability) { return static_cast<double>(draw() >> 11U) * 0x1p-53 < probability; }

  template <class List>
  auto pick(const List& list) {
    return list[below(list.size())];
  }

  template <class List>
  List shuffled(List list) {
    for (size_t i = list.size() - 1; i > 0; --i) {
      std::swap(list[i], list[below(i + 1)]);
    }
    return list;
  }

 private:
  uint64_t state_;
};

}  // namespace cogas::tribal_village
