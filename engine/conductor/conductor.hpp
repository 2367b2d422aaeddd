// What conducts a scenario when no game does: its city, its own event log, or only the clock.
#pragma once

#include <memory>
#include <optional>
#include <sstream>

#include "events/duration.hpp"
#include "events/event.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::conductor {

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
  events::TimeLimit timed_;
};

}  // namespace crosstown::conductor
