// Checks each event of a game against those before it, for a log and a live game alike.
#pragma once

#include "core/state.hpp"
#include "events/line_parser.hpp"

#include <set>
#include <vector>

namespace crosstown::events {

/// What an extension's events must keep to, in one game.
class EventRules {
 public:
  virtual ~EventRules() = default;
  /// Throws an Error for an event that contradicts those before it, and then nothing has changed. It may put
  /// other events before it, or in its place. `repair` is as the interpreter's.
  virtual void admit(std::vector<Payload>& events, Dialect& dialect, const Warn& repair) = 0;
  /// What it remembers, for a save.
  virtual void keep(State& state) = 0;
};

/// An extension adds its own, before any event is read.
std::vector<std::unique_ptr<EventRules> (*)()>& event_rules();

class Interpreter {
 public:
  Interpreter(Warn warn, Micros latest);

  /// Appends the events that a line comes to. After an Error, nothing has changed.
  void admit(ParsedLine parsed, LineNumber line, std::vector<Event>& events);
  /// For an event that was admitted once before.
  void readmit(const Event& event);
  /// No event may be stamped before it.
  Micros time() const { return time_; }
  void resume_at(Micros time) { time_ = time; }
  /// What its rules remember.
  void keep(State& state) {
    for (const auto& rules : rules_) rules->keep(state);
  }

  Dialect dialect;
  /// If it is set, it is told of each repair, which is made in place of an Error.
  Warn repair;

 private:
  Micros time_of(double stamp);
  void warn_of_near_fields(const ParsedLine& parsed);

  Warn warn_;
  Micros latest_;
  std::vector<std::unique_ptr<EventRules>> rules_;
  std::vector<Payload> admitted_;
  Micros time_;
  bool has_begun_ = false;
  std::set<std::pair<std::string_view, std::string>> strangers_;
};

}  // namespace crosstown::events
