#include "tribal_village/queries/cornering.h"

#include <utility>

namespace cogas::tribal_village {
namespace {

constexpr size_t kMostHypotheses = 64;
constexpr float kFaint = 0.001F;   // A hypothesis with less chance is dropped.
constexpr size_t kMostTries = 12;  // Of hypotheses, in one search.
constexpr int kLongestRun = 4;     // Of one step. Another then takes it round whatever may have stopped it unseen.
constexpr float kLastResort = 0.1F;

// Where the villager may be during a walk that it is only thinking of. The likeliest hypothesis is first.
class Cloud {
 public:
  explicit Cloud(const ParticleFilter& filter) : filter_(&filter), hypotheses_(filter.hypotheses()) { merge(); }

  [[nodiscard]] Cell likeliest() const { return hypotheses_.front().cell; }

  // The ticks to walk to the goal and try the hypotheses there in turn.
  [[nodiscard]] float ticks_to_find(const DistanceField& goal, float search) const {
    auto ticks = static_cast<float>(goal.steps(likeliest()));
    float untried = 1;
    for (size_t i = 0; i < kMostTries; ++i) {
      untried -= i < hypotheses_.size() ? hypotheses_[i].chance : 0;
      ticks += untried * search;
    }
    return ticks;
  }

  // Of the three steps towards a corner, the one that takes it furthest on average. There is none once it is there.
  [[nodiscard]] std::optional<Direction> step_towards(Direction diagonal, std::optional<Direction> shunned) const {
    const Offset offset = kOffsets[diagonal];
    std::optional<Direction> best;
    float most = 0;
    for (const Direction way : {diagonal, heading({0, offset.dy}), heading({offset.dx, 0})}) {
      float gain = 0;
      for (const Hypothesis& each : hypotheses_) {
        gain += each.chance * (1 - filter_->chance_blocked(each.cell, way));
      }
      gain *= way == shunned ? kLastResort : static_cast<float>(manhattan(kOffsets[way]));
      if (gain > most) {
        best = way;
        most = gain;
      }
    }
    return best;
  }

  void move(Direction way) {
    for (size_t i = 0, count = hypotheses_.size(); i < count; ++i) {
      const Hypothesis before = hypotheses_[i];
      const float blocked = filter_->chance_blocked(before.cell, way);
      hypotheses_[i] = {before.cell + way, before.chance * (1 - blocked)};
      if (blocked > 0) {
        hypotheses_.push_back({before.cell, before.chance * blocked});
      }
    }
    merge();
  }

 private:
  // Joins those on the same cell, sorts them, and drops the faintest.
  void merge() {
    std::ranges::sort(hypotheses_, {}, [](const Hypothesis& each) { return std::pair(each.cell, each.chance); });
    size_t last = 0;
    for (size_t i = 1; i < hypotheses_.size(); ++i) {
      if (hypotheses_[i].cell == hypotheses_[last].cell) {
        hypotheses_[last].chance += hypotheses_[i].chance;
      } else {
        hypotheses_[++last] = hypotheses_[i];
      }
    }
    hypotheses_.resize(last + 1);
    std::ranges::sort(hypotheses_, {}, [](const Hypothesis& each) { return std::pair(-each.chance, each.cell); });
    while (hypotheses_.size() > kMostHypotheses || (hypotheses_.size() > 1 && hypotheses_.back().chance < kFaint)) {
      hypotheses_.pop_back();
    }
  }

  const ParticleFilter* filter_;
  std::vector<Hypothesis> hypotheses_;
};

}  // namespace

std::vector<Direction> corner(const ParticleFilter& filter, const DistanceField& goal, Cornering costs) {
  const Cloud start(filter);
  std::vector<Direction> best;
  float least = start.ticks_to_find(goal, costs.search) - costs.search;  // A walk must save one try at least.
  for (const Direction diagonal : {kNorthWest, kNorthEast, kSouthWest, kSouthEast}) {
    Cloud cloud = start;
    std::vector<Direction> steps;
    float spent = 0;
    for (int run = 0; std::ssize(steps) < costs.steps && spent + cloud.ticks_to_find(goal, 0) < least;) {
      const auto way = cloud.step_towards(diagonal, run >= kLongestRun ? std::optional(steps.back()) : std::nullopt);
      if (!way) {
        break;
      }
      run = run > 0 && way == steps.back() ? run + 1 : 1;
      steps.push_back(*way);
      cloud.move(*way);
      spent += 1 + costs.tumor * filter.chart().risk().density(cloud.likeliest());
      if (const float ticks = spent + cloud.ticks_to_find(goal, costs.search); ticks < least) {
        best = steps;
        least = ticks;
      }
    }
  }
  return best;
}

}  // namespace cogas::tribal_village
