#include "cogs_vs_clips/queries/traffic.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace cogas::cogs_vs_clips {

int Traffic::steer(int action) {
  const std::vector<int> choices = dodges(action);
  if (choices.empty()) {
    return action;
  }
  if (!random_) {
    random_.emplace(memory_->me().slot);
  }
  return choices[(*random_)() % choices.size()];
}

std::vector<int> Traffic::dodges(int action) {
  if (!is_held_up(action)) {
    return {};
  }
  std::vector<int> choices = open_moves();
  if (std::ranges::count(choices, action) > 0) {
    choices = {action};
  }
  choices.insert(choices.end(), {action, 0});
  return choices;
}

bool Traffic::is_held_up(int action) {
  if (action < 0 || action >= kActions) {
    throw std::invalid_argument("an action is 0 to 4, not " + std::to_string(action));
  }
  const Cog& me = memory_->me();
  if (action == 0 || memory_->kinds()[moved(me.cell, action)] != Kind::kFloor) {
    trail_ = {};
    return false;
  }
  if (me.energy < memory_->rules().move_energy) {
    return false;
  }
  const bool tried_here = std::ranges::count(trail_, std::optional(me.cell)) > 0;
  trail_ = {trail_[1], trail_[2], me.cell};
  const auto is_near = [&](const Cog& cog) { return memory_->is_other_in_view(cog) && within(cog.cell, me.cell, 2); };
  return tried_here && std::ranges::any_of(memory_->cogs(), is_near);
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

}  // namespace cogas::cogs_vs_clips
