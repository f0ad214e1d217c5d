#include "cogs_vs_clips/queries/pilot.h"

#include <algorithm>

namespace cogas::cogs_vs_clips {
namespace {

constexpr std::size_t kTrail = 16;

}  // namespace

std::optional<int> Pilot::step() {
  const bool unloaded = memory_->me().load() < last_.load();
  const bool bumped = bumped_at_ != kNever && bumped_at_ == memory_->step() - 1;
  refusals_ = bumped && !memory_->succeeded() ? refusals_ + 1 : 0;
  note_progress();
  if (const int age = memory_->step() - started_at_; started_at_ == kNever || age < 0 || age >= trip_.ticks ||
                                                     unloaded || refusals_ > 0 || stalled() || watch() != watched_) {
    return std::nullopt;
  }
  return act();
}

int Pilot::start(const Trip& trip) {
  memory_->kinds().shape().check(trip.goal);
  if (stalled()) {
    tries_ = 0;
  }
  refusals_ = trip.goal == trip_.goal ? refusals_ : 0;
  trip_ = trip;
  started_at_ = memory_->step();
  watched_ = watch();
  return act();
}

Pilot::Watched Pilot::watch() const {
  const Cog& me = memory_->me();
  const auto heeds = [&](Heed heed) { return (trip_.heeds & heed) != 0; };
  const Kind kind = memory_->kinds()[trip_.goal];
  return {.rig = me.rig,
          .hearts = me.hearts,
          .full = me.load() >= memory_->capacity(),
          .arrived = me.cell == trip_.goal,
          .kind = is_open(kind) ? Kind::kFloor : kind,
          .owner = memory_->owner_at(trip_.goal),
          .junction_changes = heeds(kJunctions) ? memory_->junction_changes() : 0,
          .held = heeds(kJunctions) ? memory_->held() : 0,
          .extractor_changes = heeds(kExtractors) ? memory_->extractor_changes() : 0,
          .stock = heeds(kStock) ? memory_->stock() : Elements{}};
}

void Pilot::note_progress() {
  const Cog& me = memory_->me();
  if (me.rig != last_.rig || me.hearts != last_.hearts || me.cargo != last_.cargo) {
    trail_.clear();
  }
  if (trail_.empty() || (me.cell != last_.cell && std::ranges::find(trail_, me.cell) == trail_.end())) {
    if (trail_.size() == kTrail) {
      trail_.erase(trail_.begin());
    }
    trail_.push_back(me.cell);
    tries_ = 0;
  }
  last_ = me;
}

int Pilot::act() {
  const Cog& me = memory_->me();
  if (within(me.cell, trip_.goal, trip_.stop_short ? 1 : 0) || me.energy < memory_->rules().move_energy) {
    return 0;
  }
  ++tries_;
  const int action = traffic_.steer(navigator_->step({&trip_.goal, 1}).value_or(0));
  if (moved(me.cell, action) == trip_.goal && !is_open(memory_->kinds()[trip_.goal])) {
    bumped_at_ = memory_->step();
  }
  return action;
}

}  // namespace cogas::cogs_vs_clips
