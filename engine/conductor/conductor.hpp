// What conducts a scenario when no game does: its city, its own event log, or only the clock.
#pragma once

#include <memory>
#include <optional>
#include <sstream>

#include "events/duration.hpp"
#include "events/event.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::conductor {

/// Makes known the built-in stems, and the city's music if this build has it. Call it before anything else,
/// as often as you like.
void add_extensions();

// Cuts a stream of events to a duration, so that it always finishes with exactly one End.

class TimeLimit final : public events::EventSource {
 public:
  TimeLimit(events::EventSource& source, std::optional<events::Duration> duration, Warn warn)
      : source_(source), duration_(duration), warn_(std::move(warn)) {}

  std::optional<events::Event> next() override;

 private:
  events::Event next_or_end();
  bool has_fixed_length() const { return duration_ && !duration_->weeks; }

  events::EventSource& source_;
  std::optional<events::Duration> duration_;
  Warn warn_;
  Micros last_time_;
  events::LineNumber last_line_ = 1;
  bool ended_ = false;
};

/// Its city if it has one. With `is_endless`, the caller says when to stop.
std::unique_ptr<events::EventSource> own_conductor(const scenario::Scenario& scenario, bool is_endless);
/// Gives no events.
std::unique_ptr<events::EventSource> stillness();

/// The events of a plain render of the scenario, which must outlive it.
class OwnGame final : public events::EventSource {
 public:
  OwnGame(const scenario::Scenario& scenario, const Warn& warn);
  std::optional<events::Event> next() override { return timed_.next(); }

 private:
  std::istringstream log_;
  std::unique_ptr<events::EventSource> source_;
  TimeLimit timed_;
};

}  // namespace crosstown::conductor
