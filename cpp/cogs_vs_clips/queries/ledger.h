#pragma once

#include <array>

#include "cogs_vs_clips/queries/records.h"

namespace cogas::cogs_vs_clips {

// What the changes in the hub's stock, which shows everywhere, tell of the whole team's work.
struct Ledger {
  Elements deposits{};                   // Since the start, by anyone.
  Elements brought{};                    // The part of those that teammates made.
  Elements drilled_at{};                 // The last step on which a teammate brought more than can be mined by hand.
  int deposit_at = 0;                    // The last step with any deposit.
  std::array<int, kRigs> rigs_bought{};  // Those bought on a tick with no other change.

  // `own` is by how much the cog's own cargo has just fallen.
  void enter(const Rules& rules, int step, const Elements& before, const Elements& after, const Elements& own);
};

}  // namespace cogas::cogs_vs_clips
