// Seeded random streams, the same on every platform.
//
//   Rng driver(seed, "driver", car.value);
//   const bool honks = driver.chance(percent(20));
//
// Each subsystem and entity has its own stream, so one more draw in one cannot move another.
// Make one draw a statement: compilers evaluate arguments in different orders.
#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

#include "core/types.hpp"

namespace crosstown {

using Seed = std::uint64_t;

/// A part of a whole, in millionths: a probability, a skill, how full a timer is.
using Share = Count<struct MillionthUnit>;
inline constexpr Share whole_share{1'000'000};

constexpr Share percent(std::int64_t value) { return whole_share * value / 100; }
constexpr Share share(double fraction) { return scaled(whole_share, fraction); }
constexpr double as_fraction(Share part) { return ratio(part, whole_share); }

template <class Unit>
constexpr Count<Unit> part_of(Count<Unit> whole, Share part) {
  return whole * part.count / whole_share.count;
}

/// Bits that look unrelated to those of any nearby number.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

class Rng {
 public:
  Rng(Seed seed, std::string_view subsystem, std::int64_t entity = 0);
  /// For one that is about to be loaded from a save.
  Rng() = default;

  void keep(auto& state) { state.whole(state_); }
  friend bool operator==(const Rng&, const Rng&) = default;

  std::uint64_t next();
  /// From 0 to `bound` - 1.
  std::int64_t below(std::int64_t bound);
  /// Both ends included.
  int between(int low, int high) { return low + static_cast<int>(below(std::int64_t{high} - low + 1)); }
  template <class Unit>
  Count<Unit> between(Count<Unit> low, Count<Unit> high) {
    return {low.count + below(high.count - low.count + 1)};
  }
  double uniform(double low, double high);
  bool chance(Share probability) { return below(whole_share.count) < probability.count; }

  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(std::ssize(items))];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (std::int64_t left = std::ssize(items); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace crosstown
