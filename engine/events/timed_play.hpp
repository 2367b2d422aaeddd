// Cuts a stream of events to a duration, so that it always finishes with exactly one End.
#pragma once

#include "core/error.hpp"
#include "events/duration.hpp"
#include "events/event.hpp"

namespace crosstown::events {

class TimedPlay final : public EventSource {
 public:
  TimedPlay(EventSource& source, std::optional<Duration> duration, Warn warn)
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

}  // namespace crosstown::events
