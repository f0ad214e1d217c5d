#pragma once

#include <optional>
#include <vector>

#include "cogs_vs_clips/queries/navigator.h"
#include "cogs_vs_clips/queries/traffic.h"

namespace cogas::cogs_vs_clips {

// Takes a cog to a goal, tick after tick, until something happens that its policy should think about.
//
// That is always: the time running out, arrival on a floor cell, a change of rig or hearts, the hold filling or being
// emptied, a change to the goal itself, a refused bump, and a stall.
class Pilot {
 public:
  enum Heed : unsigned { kJunctions = 1, kExtractors = 2, kStock = 4 };  // What else may end a trip.

  struct Trip {
    Cell goal;
    int ticks = 0;
    bool stop_short = false;  // Stand beside the goal, and leave it alone.
    unsigned heeds = 0;
  };

  // Both must outlive it. A stall is `patience` tries in a row that reach no new cell and change nothing aboard.
  Pilot(const Memory& memory, Navigator& navigator, int patience)
      : memory_(&memory), navigator_(&navigator), traffic_(memory), patience_(patience) {}

  // Call it once for each observation that needs an action. None if the trip is over: then call `start`.
  std::optional<int> step();

  // Returns the first action. Throws std::invalid_argument for a goal off the map.
  int start(const Trip& trip);

  [[nodiscard]] bool stalled() const { return tries_ >= patience_; }
  [[nodiscard]] int refusals() const { return refusals_; }  // Bumps of the goal in a row that did nothing.

 private:
  // All whose change ends a trip.
  struct Watched {
    Rig rig = Rig::kNone;
    int hearts = 0;
    bool full = false;
    bool arrived = false;
    Kind kind = Kind::kUnknown;
    Owner owner = Owner::kNeutral;
    int junction_changes = 0;
    int held = 0;
    int extractor_changes = 0;
    Elements stock{};

    friend bool operator==(const Watched&, const Watched&) = default;
  };

  [[nodiscard]] Watched watch() const;
  void note_progress();
  int act();

  const Memory* memory_;
  Navigator* navigator_;
  Traffic traffic_;
  int patience_;
  Trip trip_;
  Watched watched_;
  int started_at_ = kNever;
  int bumped_at_ = kNever;
  int refusals_ = 0;
  int tries_ = 0;
  Cog last_;                 // The cog as of the last `step`.
  std::vector<Cell> trail_;  // The last few cells that were new to it.
};

}  // namespace cogas::cogs_vs_clips
