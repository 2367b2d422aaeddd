// One game of a scenario: its settings with every override applied, and its events, from the sim or from a
// log.
#pragma once

#include <memory>
#include <sstream>

#include "conductor/conductor.hpp"
#include "events/duration.hpp"
#include "events/event_log.hpp"
#include "files/inputs.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::tools {

/// From weakest to strongest: the scenario, an event log's header, `assignments`, then `seed` and `duration`.
struct SessionRequest {
  std::string scenario;
  std::vector<std::string> assignments;
  std::optional<Seed> seed;
  std::optional<events::Duration> duration;
  /// Played in place of the sim.
  std::optional<std::string> event_log;
  /// Read in place of `event_log`, which then only names it.
  std::shared_ptr<std::FILE> log_copy;
  /// More assignments, as a tree.
  Node overrides;
  /// Repairs what it can in the log.
  bool is_lenient = false;
  /// Whether to point out what is allowed but may be an oversight.
  bool gives_hints = true;
  /// For live play, where a piece with no end of its own goes on until it is stopped.
  bool is_open_ended = false;
  /// The events come from elsewhere, and the session only tells when the time is up.
  bool is_conducted = false;
};

/// Copies a log that can be read only once into a temporary file, which goes with its last owner.
std::shared_ptr<std::FILE> spool(const std::string& name);

/// How a long job keeps in touch. Any of its threads may call any of these, one at a time.
struct Observer : Messages {
  /// `total` is empty if the game decides when to end.
  std::function<void(Micros done, std::optional<Micros> total)> progress = [](Micros, std::optional<Micros>) {
  };
};

class Session final : public events::EventSource {
 public:
  explicit Session(const SessionRequest& request, const Warn& warn = ignore_warning,
                   const Assets& assets = inputs());

  const scenario::Scenario& scenario() const { return scenario_; }
  /// Empty if it is not known before the end.
  std::optional<Micros> length() const;
  /// Whether a live engine wrote its log, and how long that stood still if the log can be read ahead.
  bool is_live() const { return log_ != nullptr && log_->header().is_live; }
  /// Empty unless the log goes on from a save. If it does, its events are refused until this has been called.
  std::string take_save() {
    has_given_save_ = true;
    return log_ != nullptr ? log_->header().save : "";
  }
  Micros pauses() const { return pauses_; }
  /// The last event is an End.
  std::optional<events::Event> next() override;

 private:
  /// How long the first bars last. It leaves the events to be played from their start.
  Micros time_of(int bars);
  void open_log(std::istream& input, const std::string& name, bool is_lenient);
  void welcome_later_layers(std::istream& log);
  void measure_live_log(std::istream& log);

  Warn warn_;
  scenario::Scenario scenario_;
  std::unique_ptr<std::istream> log_file_;
  std::istringstream own_log_;
  /// Null unless `source_` reads a log.
  events::LogReader* log_ = nullptr;
  bool would_miss_clock_;
  bool has_given_save_ = false;
  Micros pauses_;
  /// How many blocks a live engine had late, and when the log first says so.
  std::int64_t late_blocks_ = 0;
  Micros first_late_;
  std::unique_ptr<events::EventSource> source_;
  std::optional<conductor::TimeLimit> timed_;
};

}  // namespace crosstown::tools
