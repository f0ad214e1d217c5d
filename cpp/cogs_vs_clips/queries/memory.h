#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cogs_vs_clips/queries/ledger.h"
#include "cogs_vs_clips/queries/records.h"
#include "cogs_vs_clips/queries/territory.h"
#include "cogs_vs_clips/queries/tokens.h"
#include "cogs_vs_clips/queries/waves.h"
#include "grid/grid.h"

namespace cogas::cogs_vs_clips {

// What a cog knows of the map before it has seen any of it. Sight corrects all of this.
struct Layout {
  grid::Grid<std::uint8_t> kinds{{1, 1}};  // Codes of Kind. It leaves out the junctions and extractors.
  std::vector<Junction> junctions;
  std::vector<Extractor> extractors;
  std::array<Cell, kRigs - 1> stations{};  // The team's own, by Rig from kAligner on.
};

// All that one cog has seen, in the map's own coordinates. Until it is started, the map is a single cell.
class Memory {
 public:
  // With `expects_waves`, it calls `expect_wave` itself whenever a wave is due.
  explicit Memory(bool expects_waves = false);

  // Call it once, before `see`. Throws std::invalid_argument for a slot, a cell or a number that the rules rule out.
  void start(Rules rules, const Layout& layout, const Decoder& decoder, int slot);

  // Takes in an observation, with the score of the team and the sum of all teams' scores. Returns whether there is
  // news: a junction or extractor found, changed or gone, or a change in the cog's own rig, hearts or cargo. Throws
  // std::invalid_argument before `start`, and for a step below 0 or above a billion.
  bool see(std::span<const std::uint8_t> tokens, int step, double score, double all_scores);

  // Applies a wave to the junctions. Call it before seeing the step on which the wave shows.
  void expect_wave();
  [[nodiscard]] Victims next_victims() const;

  // Takes a junction, by its place in `junctions`, to have this owner until it is seen again.
  void assume(std::size_t number, Owner owner);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] int step() const { return step_; }
  [[nodiscard]] const Cog& me() const { return cogs_[slot_]; }
  [[nodiscard]] int capacity() const { return rules_.cargo_caps[static_cast<int>(me().rig)]; }
  [[nodiscard]] const std::vector<Cog>& cogs() const { return cogs_; }
  [[nodiscard]] bool is_other_in_view(const Cog& cog) const { return cog.seen_at == step_ && cog.slot != slot_; }
  [[nodiscard]] bool is_taken(Cell cell) const;  // By another cog in view.
  [[nodiscard]] const Elements& stock() const { return view_.stock; }
  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  [[nodiscard]] bool succeeded() const { return succeeded_; }
  [[nodiscard]] int held() const { return held_; }
  [[nodiscard]] int most_held() const { return most_held_; }
  [[nodiscard]] int rivals_hold() const { return rivals_hold_; }  // Other teams of cogs. The Clips' count is not sent.
  [[nodiscard]] int hub_hearts() const { return hub_hearts_; }
  [[nodiscard]] Cell hub() const { return rules_.hubs[slot_ / rules_.team_size]; }
  [[nodiscard]] Cell station(Rig rig) const { return stations_[static_cast<int>(rig) - 1]; }
  [[nodiscard]] const std::vector<Junction>& junctions() const;
  [[nodiscard]] Owner owner_at(Cell cell) const;  // kNeutral where there is no junction.
  [[nodiscard]] const std::vector<Extractor>& extractors() const { return extractors_; }
  [[nodiscard]] const grid::Grid<Kind>& kinds() const { return kinds_; }  // A cog's cell is kFloor.
  [[nodiscard]] const grid::Grid<Ground>& ground() const { return territory_.ground(); }
  [[nodiscard]] const grid::Grid<int>& seen_at() const { return seen_at_; }

  // 1 where a junction may yet be found: the cell is unseen, and the clear ring that a junction has would fit round it.
  [[nodiscard]] const grid::Grid<std::uint8_t>& prospects() const { return prospects_; }

  // The columns in view to each side, so many rows from the cog.
  [[nodiscard]] int half_width(int rows) const { return half_widths_[rows + kSight]; }

  // These rise with each change, so that a reader knows when to look again.
  [[nodiscard]] int revision() const { return revision_; }
  [[nodiscard]] int junction_changes() const { return junction_changes_; }
  [[nodiscard]] int extractor_changes() const { return extractor_changes_; }
  [[nodiscard]] int openings() const { return openings_; }  // Cells that have turned out to be open after all.

 private:
  static constexpr std::int16_t kNoRecord = -1;

  void lay_out(const Layout& layout);
  void rewind(int step);
  void count_held(int step, double score, double all_scores);
  void see_cells(Cell here);
  void set_kind(Cell cell, Kind kind);
  void see_thing(Cell cell, const Thing& thing);
  void see_cog(Cell cell, const Thing& thing);
  void see_junction(Cell cell, const Thing& thing);
  void see_extractor(const Extractor& extractor);
  [[nodiscard]] unsigned likely_ship(const Junction& junction, Owner owner) const;

  bool expects_waves_;
  Rules rules_;
  std::optional<Decoder> decoder_;
  std::vector<std::uint8_t> tokens_;  // Those that `view_` was read from.
  View view_;
  std::array<int, View::kSide> half_widths_{};
  int slot_ = 0;
  int step_ = kNever;
  int next_wave_ = 0;
  int ticks_ = 1;  // The longest that the game can be. A junction scores 1 over this in a tick.
  bool succeeded_ = false;
  double score_ = 0;
  double all_scores_ = 0;
  int held_ = 0;
  int most_held_ = 0;
  int rivals_hold_ = 0;
  int hub_hearts_ = 0;
  int revision_ = 0;
  int junction_changes_ = 0;
  int extractor_changes_ = 0;
  int openings_ = 0;
  mutable int ranged_at_ = kNever;  // `junction_changes_` when `in_range` was worked out.
  std::optional<Cell> spawn_;       // Once the hub has been seen from it.
  Ledger ledger_;
  std::vector<Cog> cogs_{1};
  std::array<Cell, kRigs - 1> stations_{};
  mutable std::vector<Junction> junctions_;
  std::vector<Extractor> extractors_;
  grid::Grid<Kind> kinds_{{1, 1}};
  grid::Grid<int> seen_at_{{1, 1}, kNever};
  grid::Grid<std::uint8_t> prospects_{{1, 1}};
  grid::Grid<std::int16_t> junction_numbers_{{1, 1}, kNoRecord};   // Places in `junctions_`,
  grid::Grid<std::int16_t> extractor_numbers_{{1, 1}, kNoRecord};  // and in `extractors_`.
  Territory territory_{rules_, {}};
};

}  // namespace cogas::cogs_vs_clips
