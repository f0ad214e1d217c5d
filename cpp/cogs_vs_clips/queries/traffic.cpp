#include "cogs_vs_clips/queries/traffic.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace cogas::cogs_vs_clips {

int Traffic::steer(int action) {
  if (action < 0 || action >= kActions) {
    throw std::invalid_argument("an action is 0 to 4, not " + std::to_string(action));
  }
  const Cog& me = memory_->me();
  if (action == 0 || memory_->kinds()[moved(me.cell, action)] != Kind::kFloor) {
    trail_ = {};
    return action;
  }
  if (me.energy < memory_->rules().move_energy) {
    return action;
  }
  const bool held_up = std::ranges::count(trail_, std::optional(me.cell)) > 0;
  trail_ = {trail_[1], trail_[2], me.cell};
  return held_up ? dodge(action) : action;
}

std::vector<int> Traffic::open_moves() const {
  std::vector<int> moves;
  for (int move = 1; move < kActions; ++move) {
    if (const Cell end = moved(memory_->me().cell, move);
        memory_->kinds()[end] == Kind::kFloor && !memory_->is_taken(end)) {
      moves.push_back(move);
    }
  }
  return moves;
}

int Traffic::dodge(int action) {
  const auto is_near = [&](const Cog& cog) {
    return memory_->is_other_in_view(cog) && within(cog.cell, memory_->me().cell, 2);
  };
  if (std::ranges::none_of(memory_->cogs(), is_near)) {
    return action;
  }
  if (!random_) {
    random_.emplace(memory_->me().slot);
  }
  std::vector<int> choices = open_moves();
  if (std::ranges::count(choices, action) > 0) {
    choices = {action};
  }
  choices.insert(choices.end(), {action, 0});
  return choices[(*random_)() % choices.size()];
}

}  // namespace cogas::cogs_vs_clips
