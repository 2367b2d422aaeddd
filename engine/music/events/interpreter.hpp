// Checks each event of a game against those before it, for a log and a live game alike.
#pragma once

#include "events/line_parser.hpp"

#include <set>
#include <vector>

namespace crosstown::events {

// Remembers what is alive, and refuses events that contradict it.
class Roster {
 public:
  /// Throws an Error for an unknown or repeated id, or one too many, and then nothing has changed.
  void admit(const Happening& what);

  bool has(HouseId id) const { return houses_.contains(id); }
  bool has(DestinationId id) const { return destinations_.contains(id); }
  bool has(CarId id) const { return cars_.contains(id); }

 private:
  void require(DestinationId id) const;

  std::set<HouseId> houses_;
  std::set<DestinationId> destinations_;
  std::set<CarId> cars_;
  std::set<TrainId> trains_;
};

class Interpreter {
 public:
  Interpreter(Warn warn, Micros latest) : warn_(std::move(warn)), latest_(latest) {}

  /// Appends the events that a line comes to. After an Error, nothing has changed.
  void admit(ParsedLine parsed, LineNumber line, std::vector<Event>& events);
  /// For an event that was admitted once before.
  void readmit(const Event& event);
  /// No event may be stamped before it.
  Micros time() const { return time_; }
  void resume_at(Micros time) { time_ = time; }

  Dialect dialect;
  /// If it is set, it is told of each repair, which is made in place of an Error.
  Warn repair;

 private:
  Micros time_of(double stamp);
  void warn_of_near_fields(const ParsedLine& parsed);
  /// What the event stands for, in the terms that the music knows.
  std::vector<Happening> spelt_out(Happening what);
  void forget_ids(const Happening& what);

  Warn warn_;
  Micros latest_;
  Roster roster_;
  Micros time_;
  bool has_begun_ = false;
  std::set<std::pair<std::size_t, std::string>> strangers_;
};

}  // namespace crosstown::events
