#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cogs_vs_clips/queries/territory.h"
#include "cogs_vs_clips/queries/tokens.h"
#include "cogs_vs_clips/queries/waves.h"
#include "cogs_vs_clips/world/rules.h"
#include "grid/grid.h"

namespace cogas::cogs_vs_clips {

// All that one cog has seen, in the map's own coordinates. It starts with what is the same on every map: the border,
// the ships and the hub's compound. Sight corrects any of it.
class Memory {
 public:
  static constexpr int kNever = -1;

  Memory();

  // Takes in an observation. Returns whether there is news: a junction or extractor found, changed or gone, or a change
  // in the cog's own rig, hearts or cargo. Throws std::invalid_argument for a slot that is not 0 to 7, or a step below
  // 0.
  bool see(const Decoder& decoder, std::span<const std::uint8_t> tokens, int slot, int step);

  // Applies a wave to the junctions. Call it before seeing the step on which the wave shows.
  void expect_wave();
  [[nodiscard]] Victims next_victims() const;

  [[nodiscard]] int step() const { return step_; }
  [[nodiscard]] const Cog& me() const { return cogs_[slot_]; }
  [[nodiscard]] const std::array<Cog, kCogs>& cogs() const { return cogs_; }
  [[nodiscard]] const Elements& stock() const { return view_.stock; }
  [[nodiscard]] bool succeeded() const { return view_.succeeded; }
  [[nodiscard]] int hub_hearts() const { return hub_hearts_; }
  [[nodiscard]] Cell station(Rig rig) const { return stations_[static_cast<int>(rig)]; }
  [[nodiscard]] const std::vector<Junction>& junctions() const { return junctions_; }
  [[nodiscard]] const std::vector<Extractor>& extractors() const { return extractors_; }
  [[nodiscard]] const grid::Grid<Kind>& kinds() const { return kinds_; }  // A cog's cell is kFloor.
  [[nodiscard]] const grid::Grid<Ground>& ground() const { return territory_.ground(); }
  [[nodiscard]] const grid::Grid<int>& seen_at() const { return seen_at_; }

  // 1 where a junction may yet be found: the cell is unseen, and the clear ring that a junction has would fit round it.
  [[nodiscard]] const grid::Grid<std::uint8_t>& prospects() const { return prospects_; }

  // These rise with each change, so that a reader knows when to look again.
  [[nodiscard]] int revision() const { return revision_; }
  [[nodiscard]] int junction_changes() const { return junction_changes_; }
  [[nodiscard]] int extractor_changes() const { return extractor_changes_; }

 private:
  void lay_out_compound();
  void set_kind(Cell cell, Kind kind);
  void see_thing(Cell cell, const Thing& thing);
  void see_cog(Cell cell, const Thing& thing);
  void see_junction(Cell cell, const Thing& thing);
  void see_extractor(Cell cell, const Thing& thing);
  void work_out_ranges();

  View view_;
  int slot_ = 0;
  int step_ = kNever;
  int hub_hearts_ = 0;
  int revision_ = 0;
  int junction_changes_ = 0;
  int extractor_changes_ = 0;
  std::optional<Cell> spawn_;  // Once the hub has been seen from it.
  std::array<Cog, kCogs> cogs_;
  std::array<Cell, 5> stations_{{kHub, {52, 45}, {52, 47}, {52, 49}, {52, 51}}};  // By Rig.
  std::vector<Junction> junctions_;
  std::vector<Extractor> extractors_;
  grid::Grid<Kind> kinds_;
  grid::Grid<int> seen_at_;
  grid::Grid<std::uint8_t> prospects_;
  Territory territory_;
};

}  // namespace cogas::cogs_vs_clips
