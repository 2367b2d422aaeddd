// A whole game, as a stream of events. It uses only integers, so a seed gives the same game everywhere.
//
//   Game game(settings, seed);
//   while (const auto event = game.next()) ...
#pragma once

#include "sim/demand.hpp"
#include "sim/growth.hpp"
#include "sim/player/player.hpp"
#include "sim/trips.hpp"

namespace crosstown::sim {

class Game final : public events::EventSource {
 public:
  /// `settings` must outlive the game.
  Game(const Settings& settings, Seed seed);

  std::optional<events::Event> next() override;
  const City& city() const { return city_; }

 private:
  void tick();

  City city_;
  Growth growth_;
  Demand demand_;
  Trips trips_;
  Player player_;
  SimTicks now_;
  /// When the journal's entries happened, and how many are handed out.
  Micros time_;
  std::size_t told_ = 0;
  events::LineNumber line_ = 1;
};

}  // namespace crosstown::sim
