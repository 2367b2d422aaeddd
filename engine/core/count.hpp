// A whole number of some unit. Counts of different units do not mix, so a frame cannot pass for a beat tick.
#pragma once

#include <compare>
#include <cstdint>

namespace crosstown {

template <class Unit>
struct Count {
  std::int64_t count = 0;

  friend constexpr auto operator<=>(Count, Count) = default;
  friend constexpr Count operator+(Count a, Count b) { return {a.count + b.count}; }
  friend constexpr Count operator-(Count a, Count b) { return {a.count - b.count}; }
  friend constexpr Count operator%(Count a, Count b) { return {a.count % b.count}; }
  friend constexpr Count operator*(Count a, std::int64_t factor) { return {a.count * factor}; }
  friend constexpr Count operator/(Count a, std::int64_t divisor) { return {a.count / divisor}; }
  friend constexpr std::int64_t operator/(Count a, Count b) { return a.count / b.count; }
  constexpr Count& operator+=(Count other) { return *this = *this + other; }
  constexpr Count& operator-=(Count other) { return *this = *this - other; }
};

template <class Unit>
constexpr double ratio(Count<Unit> part, Count<Unit> whole) {
  return static_cast<double>(part.count) / static_cast<double>(whole.count);
}

/// The first multiple of `step` at or after `value`, which is not negative.
template <class Unit>
constexpr Count<Unit> round_up(Count<Unit> value, Count<Unit> step) {
  return step * ((value.count + step.count - 1) / step.count);
}

/// Halves round away from zero. The caller keeps `value` finite and in range.
constexpr std::int64_t nearest_whole(double value) {
  return static_cast<std::int64_t>(value < 0 ? value - 0.5 : value + 0.5);
}

template <class Unit>
constexpr Count<Unit> scaled(Count<Unit> value, double factor) {
  return {nearest_whole(static_cast<double>(value.count) * factor)};
}

}  // namespace crosstown
