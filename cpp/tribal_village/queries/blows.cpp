#include "tribal_village/queries/blows.h"

namespace cogas::tribal_village {
namespace {

// How much each cell of a path counts. It is about to leave the first, and can still strike for the last ones later.
constexpr std::array<float, kLookAhead> kUrgency{0.4F, 1, 0.6F, 0.3F};
constexpr float kStaying = 2;

float harm(Cell cell, std::span<const Cell> path, Caution caution) {
  float ticks = 0;
  for (size_t i = 0; i < path.size(); ++i) {
    const int steps = manhattan(cell - path[i]);
    ticks += (path.size() == 1 ? kStaying : kUrgency[i]) * (steps == 0   ? caution.ahead
                                                            : steps == 1 ? caution.beside
                                                                         : 0);
  }
  return ticks;
}

}  // namespace

std::optional<Action> best_blow(const Chart& chart, std::span<const Cell> path, Caution caution) {
  if (chart.risk().suspicion == 0) {
    return std::nullopt;
  }
  std::optional<Action> best;
  float most = 1;
  for (const Direction way : kDirections) {
    const Cell cell = path.front() + way;
    const float saved = chart.board().free(cell) ? chart.risk().chance(cell) * harm(cell, path, caution) : 0;
    if (saved > most) {
      best = action(Verb::kAttack, way);
      most = saved;
    }
  }
  return best;
}

}  // namespace cogas::tribal_village
