// A whole game, as a stream of events. It uses only integers, so a seed gives the same game everywhere.
//
//   Game game(settings, seed, Stakes::can_lose);
//   while (const auto event = game.next()) ...
//
// A *step* is a thirtieth of a second of listening time. Each runs the game clock for one *tick*: none while
// paused or on another screen, and two in fast-forward.
#pragma once

#include "city/sim/director.hpp"
#include "city/sim/growth.hpp"
#include "city/sim/player/player.hpp"
#include "city/sim/trips.hpp"
#include "city/sim/week_end.hpp"

namespace crosstown::city::sim {

/// An endless game cannot be lost, and its growth levels off.
enum class Stakes { can_lose, endless };

class Game final : public events::EventSource {
 public:
  /// `settings` must outlive the game.
  Game(const GameSettings& settings, Seed seed, Stakes stakes);

  std::optional<events::Event> next() override;
  const City& city() const { return city_; }

 private:
  void step();
  bool is_clock_running() const;
  void tick();
  void begin_hour();
  void end(events::Ending reason);

  Stakes stakes_;
  City city_;
  Director director_;
  Growth growth_;
  Demand demand_;
  Trips trips_;
  WeekEnd week_end_;
  Player player_;
  std::int64_t steps_ = 0;
  SimTicks now_;
  SimTicks week_ends_ = one_week;
  bool is_over_ = false;
  /// When the journal's entries happened, and how many are handed out.
  Micros time_;
  std::size_t told_ = 0;
  events::LineNumber line_ = 1;
};

}  // namespace crosstown::city::sim
