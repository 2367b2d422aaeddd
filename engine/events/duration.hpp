// How long to play: a stretch of listening time, or a number of game weeks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/time.hpp"

namespace crosstown::events {

struct Duration {
  /// With `weeks`, the most that they may take.
  Micros time;
  std::optional<int> weeks;

  /// In a form that `parse_duration` reads back exactly.
  std::string text() const;

  friend bool operator==(const Duration&, const Duration&) = default;
};

/// A time such as 90s or 1:30, or weeks such as 2w.
Duration parse_duration(std::string_view text);

/// The latest that play can end. A game without a duration gets an hour.
Micros latest_end(const std::optional<Duration>& duration);

}  // namespace crosstown::events
