// One way through a score: a seed, and what the game says.
#pragma once

#include <deque>

#include "render/session.hpp"

namespace crosstown::playtest {

struct PlayThrough {
  Seed seed = 1;
  /// Whether the scenario's city plays too.
  bool has_city = false;
  /// In order of time.
  std::vector<events::Event> events;
  Micros length;

  bool has_end() const { return !events.empty() && events.back().as<events::End>() != nullptr; }
  /// Cut short or drawn out to a length. One that then still has an End stops there.
  PlayThrough lasting(Micros its_length) const;
  /// Its first part, for a game that goes on from there.
  PlayThrough until(Micros time) const;

  /// As an event log, without the city's events.
  std::string text(const std::string& scenario = "") const;
  /// Throws an Error if the events do not make sense together, as when a car waits that never set out.
  static PlayThrough from_text(const std::string& log, bool has_city);
};

/// All of a session's events, even those of its city.
PlayThrough recording_of(tools::Session& session);

/// Gives a play-through's events among its city's. More may be added as it plays.
class Feed final : public events::EventSource {
 public:
  /// The scenario must have the play-through's seed, and outlive it.
  Feed(const scenario::Scenario& scenario, const PlayThrough& game);

  /// It must not come before any that has been added, or that has been composed.
  void add(const events::Event& event) { waiting_.push_back(event); }

  std::optional<events::Event> next() override;
  void begin_stretch(Micros /*from*/, Micros until) override { until_ = until; }

 private:
  std::deque<events::Event> waiting_;
  std::unique_ptr<events::EventSource> city_;
  std::optional<events::Event> next_of_city_;
  Micros until_;
};

}  // namespace crosstown::playtest
