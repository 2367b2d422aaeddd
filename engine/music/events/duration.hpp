// How long to play: a stretch of listening time, or a number of game weeks or bars.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/declaration.hpp"
#include "core/error.hpp"
#include "core/time.hpp"

namespace crosstown::events {

struct Duration {
  /// With `weeks` or `bars`, the most that they may take.
  Micros time;
  std::optional<int> weeks;
  /// Only the composer knows when they end, so a session turns them into a time before it plays.
  std::optional<int> bars;

  /// In a form that `parse_duration` reads back exactly.
  std::string text() const;

  friend bool operator==(const Duration&, const Duration&) = default;
};

/// A time such as 90s or 1:30, weeks such as 2w, or bars such as 32bars.
Duration parse_duration(std::string_view text);

/// The latest that play can end. A game without a duration gets an hour.
Micros latest_end(const std::optional<Duration>& duration);

void read(const Field& field, Duration& duration);
void describe(const Duration& duration, Declaration& key);

}  // namespace crosstown::events
