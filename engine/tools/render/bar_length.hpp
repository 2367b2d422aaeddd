// Finds how long some bars last, by composing them unheard.
#pragma once

#include <deque>

#include "events/event.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::tools {

/// The time of the bar line after the first `bars`. It takes from `events` only as far as that.
Micros length_of_bars(const scenario::Scenario& scenario, events::EventSource& events, int bars);

/// Lets the start of a log be read twice, even from a pipe.
class Rewindable final : public events::EventSource {
 public:
  explicit Rewindable(std::unique_ptr<events::EventSource> source) : source_(std::move(source)) {}

  std::optional<events::Event> next() override;
  /// Only once.
  void rewind() { is_rewound_ = true; }

 private:
  std::unique_ptr<events::EventSource> source_;
  std::deque<std::optional<events::Event>> kept_;
  bool is_rewound_ = false;
};

}  // namespace crosstown::tools
