// How long to play: a stretch of listening time, or a number of game weeks or bars.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/declaration.hpp"
#include "core/error.hpp"
#include "core/time.hpp"
#include "events/event.hpp"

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

// Cuts a stream of events to a duration, so that it always finishes with exactly one End.

class TimeLimit final : public EventSource {
 public:
  TimeLimit(EventSource& source, std::optional<Duration> duration, Warn warn)
      : source_(source), duration_(duration), warn_(std::move(warn)) {}

  std::optional<Event> next() override;

 private:
  Event next_or_end();
  bool is_past_last_week(const Event& event) const;
  bool has_fixed_length() const { return duration_ && !duration_->weeks; }

  EventSource& source_;
  std::optional<Duration> duration_;
  Warn warn_;
  Micros last_time_;
  LineNumber last_line_ = 1;
  bool ended_ = false;
};

void read(const Field& field, Duration& duration);
void describe(const Duration& duration, Declaration& key);

}  // namespace crosstown::events
