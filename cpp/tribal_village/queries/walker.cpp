#include "tribal_village/queries/walker.h"

#include <memory>
#include <utility>

namespace cogas::tribal_village {
namespace {

constexpr int kNever = Walker::kNoLimit + 1;  // The cost of a step that cannot be made, or the price of no target.
constexpr int kMaxCost = 100;
constexpr int kPatience = 10;

// The memory of a best-first search. Of equally good cells the newest comes first.
class Frontier {
 public:
  struct Node {
    uint32_t search = 0;
    int16_t cost = 0;
    Direction arrival = kNorth;
    bool closed = false;
  };

  void begin() {
    ++search_;
    for (; highest_ >= 0; --highest_) {
      buckets_[highest_].clear();
    }
    lowest_ = kNever;
  }

  [[nodiscard]] const Node& operator[](Cell cell) const { return nodes_[cell]; }
  [[nodiscard]] bool reached(Cell cell, int cost) const {
    return nodes_[cell].search == search_ && nodes_[cell].cost <= cost;
  }

  void push(Cell cell, int cost, int estimate, Direction arrival) {
    nodes_[cell] = {search_, static_cast<int16_t>(cost), arrival, false};
    buckets_[cost + estimate].push_back(cell);
    lowest_ = std::min(lowest_, cost + estimate);
    highest_ = std::max(highest_, cost + estimate);
  }

  std::optional<Cell> pop(int limit) {
    for (; lowest_ <= std::min(limit, highest_); ++lowest_) {
      for (std::vector<Cell>& bucket = buckets_[lowest_]; !bucket.empty();) {
        const Cell cell = bucket.back();
        bucket.pop_back();
        if (!std::exchange(nodes_[cell].closed, true)) {
          return cell;
        }
      }
    }
    return std::nullopt;
  }

 private:
  Plane<Node> nodes_{Node{}};
  std::array<std::vector<Cell>, kNever> buckets_;  // By cost plus estimate.
  uint32_t search_ = 0;
  int lowest_ = 0;
  int highest_ = -1;
};

Frontier& frontier_of_this_thread() {
  static thread_local const auto frontier = std::make_unique<Frontier>();
  return *frontier;
}

}  // namespace

Walker::Walker(StepCosts costs, Caution caution) : costs_(costs), caution_(caution) {
  for (const int cost : {costs.tumor, costs.beside_tumor, costs.shore, costs.villager, costs.doubt, costs.off_lane,
                         costs.turn, costs.risk}) {
    within("a step's cost", cost, 0, kMaxCost);
  }
}

std::optional<Action> Walker::guard(const Chart& chart, Cell from) const {
  for (const Direction side : kSides) {
    if (chart.board().occupant(from + side).is_tumor()) {
      return action(Verb::kAttack, side);
    }
  }
  return best_blow(chart, std::array{from}, caution_);
}

std::optional<Cell> Walker::goal() const { return route_.empty() ? std::nullopt : std::optional(route_.front().cell); }

std::optional<Action> Walker::use(const Chart& chart, Cell from, const DistanceField& building) {
  return follow(
      chart, from, {.verb = Verb::kUse, .place = building.cell()}, kNoLimit,
      [&](Cell cell) { return building.steps(cell); }, [&](Cell cell) { return cell == building.cell() ? 0 : kNever; });
}

std::optional<Action> Walker::gather(const Chart& chart, Cell from, Terrain terrain, const DistanceField& then,
                                     int limit) {
  return follow(
      chart, from, {Verb::kUse, terrain, then.cell()}, std::min(limit, kNoLimit),
      [&](Cell cell) { return then.steps(cell); },
      [&](Cell cell) { return chart.board().terrain(cell) == terrain && !chart.frozen(cell) ? 0 : kNever; });
}

std::optional<Action> Walker::plant(const Chart& chart, Cell from, const DistanceField& loom) {
  const int range = loom.steps(from) +
                    2 * std::clamp(chart.yard(), 0, kWidth);  // A full yard must not cost a search of the whole map.
  return follow(
      chart, from, {.verb = Verb::kPlant, .place = loom.cell()}, kNoLimit,
      [&](Cell cell) { return loom.steps(cell) <= range ? loom.steps(cell) : kNever; },
      [&](Cell cell) {
        return chart.is_plot(cell, loom.cell()) ? chart.doubt(cell) * costs_.doubt / Chart::kCertain : kNever;
      });
}

std::optional<Action> Walker::reach(const Chart& chart, Cell from, Cell target, Verb verb) {
  return follow(
      chart, from, {.verb = verb, .place = target}, kNoLimit, [&](Cell cell) { return chebyshev(cell - target); },
      [&](Cell cell) { return cell == target ? 0 : kNever; });
}

// `estimate(cell)` is what remains to be walked from there, and `price(cell)` what it costs extra as the target.
template <class Estimate, class Price>
std::optional<Action> Walker::follow(const Chart& chart, Cell from, Errand errand, int limit, Estimate estimate,
                                     Price price) {
  if (std::exchange(errand_, errand) != errand) {
    route_.clear();
    patience_ = 0;
  }
  if (!holds(chart, from) || price(route_.front().cell) == kNever) {
    route_.clear();
    if (patience_-- <= 0) {
      search(chart, from, limit, estimate, price);
      patience_ = route_.empty() && limit == kNoLimit ? kPatience : 0;
    }
    if (route_.empty()) {
      return std::nullopt;
    }
  }
  if (route_.size() == 2) {
    return action(errand.verb, heading(route_.front().cell - from));
  }
  std::array<Cell, kLookAhead> path;
  const size_t length = std::min(kLookAhead, route_.size() - 1);
  std::transform(route_.rbegin(), route_.rbegin() + static_cast<int>(length), path.begin(),
                 [](const Stop& stop) { return stop.cell; });
  return step(chart, std::span(path).first(length));
}

Action Walker::step(const Chart& chart, Cell from, Direction direction) {
  const Cell next = from + direction;
  return step(chart, std::array{from, next, chart.impassable(next) ? next : next + direction});
}

Action Walker::step(const Chart& chart, std::span<const Cell> path) {
  const Cell from = path[0];
  const Cell next = path[1];
  heading_ = heading(next - from);
  for (const Direction side : kSides) {
    const Offset beside = next + side - from;
    if (wary && chebyshev(beside) == 1 && chart.board().occupant(next + side).is_tumor()) {
      return action(Verb::kAttack, heading(beside));
    }
  }
  const Occupant ahead = chart.board().occupant(next);
  if (ahead.is_tumor() || ahead.is_spawner()) {
    return action(Verb::kAttack, heading_);
  }
  return best_blow(chart, path, caution_).value_or(action(Verb::kMove, heading_));
}

// Whether the villager is still on its route, and the next step has become no worse, but for a rising risk.
bool Walker::holds(const Chart& chart, Cell from) {
  if (route_.size() > 2 && route_[route_.size() - 2].cell == from) {
    route_.pop_back();
  }
  if (route_.empty() || route_.back().cell != from) {
    return false;
  }
  const Stop& next = route_[route_.size() - 2];
  return route_.size() == 2 || step_cost(chart, next.cell) <= next.cost + (chart.risk().suspicion > 0 ? 1 : 0);
}

int Walker::step_cost(const Chart& chart, Cell to) const {
  const Occupant occupant = chart.board().occupant(to);
  int cost = 1 + chart.toll(to) + chart.doubt(to) * costs_.doubt / Chart::kCertain;
  if (occupant.is_tumor() || occupant.is_spawner()) {
    cost += costs_.tumor;
  } else if (occupant.is_villager() || to == chart.avoided) {
    cost += costs_.villager;
  } else if (!chart.board().free(to)) {
    return kNever;
  }
  if (chart.risk().suspicion > 0) {
    cost += static_cast<int>(std::sqrt(chart.risk().chance(to)) * static_cast<float>(costs_.risk));
  }
  cost += chart.off_lane(to) ? costs_.off_lane : 0;
  const bool shore = chart.board().cells_of(Terrain::kWater).square(to, 1) != 0;
  return cost + (shore ? costs_.shore : 0) + (chart.beside_tumor(to) ? costs_.beside_tumor : 0);
}

template <class Estimate, class Price>
void Walker::search(const Chart& chart, Cell from, int limit, Estimate estimate, Price price) {
  Frontier& frontier = frontier_of_this_thread();
  frontier.begin();
  if (estimate(from) <= std::min(limit, DistanceField::kNoWay - 1)) {
    frontier.push(from, 0, estimate(from), heading_);
  }
  std::optional<std::pair<Cell, Cell>> best;  // Where to stand, and the target.
  while (const auto cell = frontier.pop(limit)) {
    const Frontier::Node node = frontier[*cell];
    const int through = node.cost + estimate(*cell) + chart.doubt(*cell) * costs_.doubt / Chart::kCertain;
    for (int turn = 1; turn <= 8; ++turn) {  // Straight on is pushed last, and so is tried first.
      const Direction direction = kDirections[(node.arrival + turn) % 8];
      const Cell next = *cell + direction;
      if (const int total = through + price(next); total <= limit && next != from) {
        best = {*cell, next};
        limit = total - 1;
      }
      if (!frontier.reached(next, node.cost + 1)) {
        const int cost = node.cost + step_cost(chart, next) + (direction == node.arrival ? 0 : costs_.turn);
        if (cost + estimate(next) <= limit && !frontier.reached(next, cost)) {
          frontier.push(next, cost, estimate(next), direction);
        }
      }
    }
  }
  if (best) {
    route_.push_back({best->second, 0});
    for (Cell cell = best->first; cell != from; cell = cell + -kOffsets[frontier[cell].arrival]) {
      route_.push_back({cell, step_cost(chart, cell)});
    }
    route_.push_back({from, 0});
  }
}

}  // namespace cogas::tribal_village
