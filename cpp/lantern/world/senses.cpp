// What can be asked of a world without changing it.
#include <iterator>
#include <limits>

#include "lantern/world/world.h"

namespace cogas::lantern {
namespace {

constexpr int kNearBeam = 220;
constexpr std::array kHeartbeatRanges{750, 450, 260, 120};

}  // namespace

int World::hiders_left() const {
  return static_cast<int>(std::ranges::count_if(hiders(), [this](int hider) { return live(hider); }));
}

int World::lit_by(Point point) const {
  for (const int seeker : seekers()) {
    if (scene_.lights(cogs_[seeker].lantern(), point)) return seeker;
  }
  return kNone;
}

std::vector<int> World::asked() const {
  std::vector<int> slots;
  if (hiders_left() == 0 || done()) return slots;
  slots.reserve(kSeats);
  for (int slot = 0; slot < kSeats; ++slot) {
    if (live(slot)) slots.push_back(slot);
  }
  return slots;
}

std::vector<Point> World::lit_hiders() const {
  std::vector<Point> pixels;
  for (const int hider : hiders()) {
    if (lit(hider)) pixels.push_back(cogs_[hider].pixel());
  }
  return pixels;
}

std::vector<int> World::seekers_seen(int hider) const {
  std::vector<int> slots;
  std::ranges::copy_if(seekers(), std::back_inserter(slots), [&](int seeker) {
    const Point from = cogs_[hider].pixel();
    const Point to = cogs_[seeker].pixel();
    return dist(from, to) <= kHiderSightRange && scene_.sight(from, to);
  });
  return slots;
}

std::vector<int> World::near_beams(int hider) const {
  std::vector<int> slots;
  std::ranges::copy_if(seekers(), std::back_inserter(slots), [&](int seeker) { return beam_near(hider, seeker); });
  return slots;
}

bool World::beam_near(int hider, int seeker) const {
  const Point pixel = cogs_[hider].pixel();
  const Lantern lantern = cogs_[seeker].lantern();
  if (!hunting() || dist2(pixel, lantern.pixel) > squared(kBeamRange + kNearBeam)) return false;
  const auto [left, top] = inset(pixel - Point{kNearBeam, kNearBeam});
  const auto [right, bottom] = inset(pixel + Point{kNearBeam, kNearBeam});
  return scene_.lights(lantern, pixel) || scene_.lights(lantern, {left, pixel.y}) ||
         scene_.lights(lantern, {right, pixel.y}) || scene_.lights(lantern, {pixel.x, top}) ||
         scene_.lights(lantern, {pixel.x, bottom});
}

int World::heartbeat(int seeker) const {
  if (tick_ <= hunt_start()) return 0;
  int nearest = std::numeric_limits<int>::max();
  for (const int hider : hiders()) {
    if (live(hider)) nearest = std::min(nearest, dist(cogs_[seeker].pixel(), cogs_[hider].pixel()));
  }
  return static_cast<int>(std::ranges::count_if(kHeartbeatRanges, [nearest](int range) { return nearest <= range; }));
}

int World::nearest_crate(Point pixel, CrateState state) const {
  const auto& crates = scene_.crates();
  int nearest = kNone;
  for (int index = 0; index < kCrates; ++index) {
    if (crates[index].state != state) continue;
    if (nearest == kNone || dist2(pixel, crates[index].centre) < dist2(pixel, crates[nearest].centre)) nearest = index;
  }
  return nearest;
}

int World::state_code(int slot) const {
  if (cogs_[slot].found()) return 3;
  if (!live(slot)) return 1;
  return cogs_[slot].crawling ? 2 : 0;
}

std::uint32_t World::digest() const {
  std::uint32_t hash = 2166136261U;
  const auto add = [&hash](std::initializer_list<int> values) {
    for (const std::int64_t value : values) {
      for (unsigned shift = 0; shift < 64; shift += 8)
        hash = (hash ^ static_cast<std::uint8_t>(shifted_down(value, shift))) * 16777619U;
    }
  };
  add({tick_});
  for (int slot = 0; slot < kSeats; ++slot) {
    const Cog& cog = cogs_[slot];
    add({cog.position.x, cog.position.y, cog.velocity.x, cog.velocity.y, cog.aim, hunting() ? state_code(slot) : 1,
         tallies_[slot].hidden_ticks, cog.locks_used});
  }
  for (const Crate& crate : scene_.crates()) add({crate.centre.x, crate.centre.y, static_cast<int>(crate.state)});
  add({scene_.door_shut() ? 1 : 0});
  return hash;
}

}  // namespace cogas::lantern
