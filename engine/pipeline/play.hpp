// One play of a scenario: its settings with every override applied, and its events, from the sim or from a
// log.
#pragma once

#include <fstream>
#include <memory>

#include "events/timed_play.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::pipeline {

/// From weakest to strongest: the scenario, an event log's header, `assignments`, then `seed` and `duration`.
struct PlayRequest {
  std::string scenario;
  std::vector<std::string> assignments;
  std::optional<Seed> seed;
  std::optional<events::Duration> duration;
  /// Played in place of the sim.
  std::optional<std::string> event_log;
  /// Read in place of `event_log`, which then only names it.
  std::shared_ptr<std::FILE> log_copy;
  /// More assignments, as a tree.
  scenario::Node overrides;
};

/// Copies a log that can be read only once into a temporary file, which goes with its last owner.
std::shared_ptr<std::FILE> spool(const std::string& name);

/// How a long job keeps in touch. Any of its threads may call any of these, one at a time.
struct Observer : Messages {
  /// `total` is empty if the game decides when to end.
  std::function<void(Micros done, std::optional<Micros> total)> progress = [](Micros, std::optional<Micros>) {
  };
};

class Play final : public events::EventSource {
 public:
  explicit Play(const PlayRequest& request, const Messages& messages = {});

  const scenario::Scenario& scenario() const { return scenario_; }
  const Warn& print() const { return print_; }
  /// Empty if it is not known before the end.
  std::optional<Micros> length() const;
  /// The last event is an End.
  std::optional<events::Event> next() override { return timed_->next(); }

 private:
  /// Returns what the log's header sets.
  std::vector<std::string> open_log(const PlayRequest& request, const Warn& warn);

  Warn print_;
  scenario::Scenario scenario_;
  std::ifstream log_file_;
  std::unique_ptr<events::EventSource> source_;
  std::optional<events::TimedPlay> timed_;
};

}  // namespace crosstown::pipeline
