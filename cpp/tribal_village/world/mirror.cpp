#include "tribal_village/world/mirror.h"

#include <cstring>
#include <stdexcept>

namespace cogas::tribal_village {
namespace {

// A saved mirror is this header, then `asked_`, then the tape, then a checksum of all those.
struct Header {
  int32_t version, seed, teams, max_ticks, tick;
};
constexpr int32_t kSavedVersion = 1;

uint64_t checksum(std::string_view bytes) {  // FNV-1a.
  uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) {
    hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001B3;
  }
  return hash;
}

template <class T>
std::string_view bytes_of(const T* values, size_t count = 1) {
  return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

void require_intact(bool condition) {
  if (!condition) {
    throw std::invalid_argument("this saved Mirror is damaged, or is from another version");
  }
}

}  // namespace

std::span<const Action> Mirror::stock_actions() {
  const auto actions = std::span(stock_actions_).first(world_.agents());
  if (asked_.back() == 0) {
    stock_.decide(world_, actions);
    asked_.back() = 1;
  }
  return actions;
}

void Mirror::step(std::span<const Action> actions) {
  world_.step(actions);
  tape_.insert(tape_.end(), actions.begin(), actions.end());
  asked_.push_back(0);
}

void Mirror::run(std::span<const Action> tape) {
  const size_t agents = world_.agents();
  const size_t ticks = tape.size() / agents;
  const size_t left = world_.over() ? 0 : world_.max_ticks() - world_.tick();
  if (ticks > left) {
    throw std::invalid_argument("the tape has " + std::to_string(ticks) + " ticks, but the game has only " +
                                std::to_string(left) + " left");
  }
  for (size_t tick = 0; tick < ticks && !world_.over(); ++tick) {
    step(tape.subspan(tick * agents, agents));
  }
}

void Mirror::run_stock(int ticks) {
  if (ticks < 0) {
    throw std::invalid_argument("ticks must not be negative");
  }
  for (; ticks > 0 && !world_.over(); --ticks) {
    step(stock_actions());
  }
}

std::string Mirror::save() const {
  const Header header{kSavedVersion, world_.seed(), world_.teams(), world_.max_ticks(), world_.tick()};
  std::string saved(bytes_of(&header));
  saved += bytes_of(asked_.data(), asked_.size());
  saved += bytes_of(tape_.data(), tape_.size());
  const uint64_t sum = checksum(saved);
  return saved += bytes_of(&sum);
}

Mirror Mirror::load(std::string_view saved) {
  require_intact(saved.size() >= sizeof(Header) + sizeof(uint64_t));
  const std::string_view body = saved.substr(0, saved.size() - sizeof(uint64_t));
  const uint64_t sum = checksum(body);
  Header header{};
  std::memcpy(&header, body.data(), sizeof header);
  require_intact(saved.ends_with(bytes_of(&sum)) && header.version == kSavedVersion);
  require_intact(header.tick >= 0 && header.tick <= header.max_ticks);

  Mirror mirror(header.seed, header.teams, header.max_ticks);
  const size_t agents = mirror.world_.agents();
  const size_t ticks = header.tick;
  require_intact(body.size() == sizeof header + ticks + 1 + ticks * agents);
  const std::string_view asked = body.substr(sizeof header, ticks + 1);
  const std::span tape(reinterpret_cast<const Action*>(asked.data() + asked.size()), ticks * agents);
  for (size_t tick = 0; tick <= ticks; ++tick) {
    if (asked[tick] != 0) {
      mirror.stock_actions();
    }
    if (tick < ticks) {
      mirror.step(tape.subspan(tick * agents, agents));
    }
  }
  return mirror;
}

}  // namespace cogas::tribal_village
