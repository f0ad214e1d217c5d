#include "cogs_vs_clips/queries/ledger.h"

#include <algorithm>
#include <functional>

namespace cogas::cogs_vs_clips {

void Ledger::enter(const Rules& rules, int step, const Elements& before, const Elements& after, const Elements& own) {
  Elements drops{};
  std::ranges::transform(before, after, drops.begin(), std::minus());
  for (int rig = 1; rig < kRigs; ++rig) {
    rigs_bought[rig] += static_cast<int>(drops == rules.rig_costs[rig]);
  }
  if (std::ranges::min(drops) >= 0) {
    return;
  }
  deposit_at = step;
  const int spent = std::max(std::ranges::max(drops), 0);  // Hearts bought on the same tick lower all four alike.
  for (int element = 0; element < kElements; ++element) {
    const int amount = spent - drops[element];
    deposits[element] = std::min(deposits[element] + amount, INT32_MAX / 2);
    const int others = amount - std::clamp(own[element], 0, amount);
    brought[element] = std::min(brought[element] + others, INT32_MAX / 2);
    if (others > 2 * rules.cargo_caps[0]) {
      drilled_at[element] = step;
    }
  }
}

}  // namespace cogas::cogs_vs_clips
