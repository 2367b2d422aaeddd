// A whole game, as a stream of events. It uses only integers, so a seed gives the same game everywhere.
//
//   Game game(settings, seed, Stakes::can_lose);
//   while (const auto event = game.next()) ...
//
// A *step* is a thirtieth of a second of listening time. Each runs the game clock for one *tick*: none while
// paused or on another screen, and two in fast-forward.
#pragma once

#include "city/sim/growth.hpp"
#include "city/sim/player/player.hpp"
#include "city/sim/trips.hpp"

namespace crosstown::city::sim {

// director.cpp carries out what a scenario stages. What the rules refuse is an Error that names the place in
// the file.

/// Builds the roads and buildings of a drawn map.
void build_drawing(City& city, const Drawing& drawing);
void carry_out(City& city, const StagedCommand& staged);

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

  // The screen between weeks, where the player takes new road tiles with one of two upgrades.
  void open_week_end();
  void step_week_end();
  void pick_upgrade();

  Stakes stakes_;
  City city_;
  Growth growth_;
  Demand demand_;
  Trips trips_;
  Player player_;
  Rng offers_rng_;
  std::int64_t steps_ = 0;
  std::size_t commands_done_ = 0;
  SimTicks now_;
  SimTicks week_ends_ = one_week;
  /// Empty unless the week-end screen is up.
  std::optional<Micros> week_end_since_;
  bool has_picked_ = false;
  bool is_over_ = false;
  /// When the journal's entries happened, and how many are handed out.
  Micros time_;
  std::size_t told_ = 0;
  events::LineNumber line_ = 1;
};

}  // namespace crosstown::city::sim
