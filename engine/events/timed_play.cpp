#include "events/timed_play.hpp"

#include "core/numbers.hpp"

namespace crosstown::events {

std::optional<Event> TimedPlay::next() {
  if (ended_) return std::nullopt;
  Event event = next_or_end();
  ended_ = event.as<End>() != nullptr;
  last_time_ = event.time;
  last_line_ = event.line;
  return event;
}

Event TimedPlay::next_or_end() {
  const Micros limit = latest_end(duration_);
  std::optional<Event> event = source_.next();
  if (!event) return {has_fixed_length() ? limit : last_time_, last_line_ + 1, End{}};
  if (event->time >= limit) {
    const bool is_cut_short = !event->as<End>() || event->time > limit;
    if (is_cut_short && !duration_)
      warn_(fmt::format("stopped at {}; give a longer --duration to hear more", clock_text(limit)));
    if (is_cut_short && duration_ && duration_->weeks)
      warn_(fmt::format(
          "stopped at {}, before {} had passed in the game; give --duration as a time to hear more",
          clock_text(limit), duration_->text()));
    return {limit, event->line, End{}};
  }
  if (is_past_last_week(*event)) return {event->time, event->line, End{}};
  if (event->as<End>() && has_fixed_length()) {
    warn_(fmt::format("the events end at {}, before the duration is over", clock_text(event->time)));
  }
  return *event;
}

bool TimedPlay::is_past_last_week(const Event& event) const {
  if (!duration_ || !duration_->weeks) return false;
  const auto* hour = event.as<Hour>();
  return hour != nullptr && hour->week >= *duration_->weeks;
}

}  // namespace crosstown::events
