// The automatic player. It does one thing at a time, in listening time: first it connects new buildings, then
// it improves the network, and then it indulges its habits.
#pragma once

#include "city/sim/player/engineer.hpp"
#include "city/sim/player/habits.hpp"

namespace crosstown::city::sim {

class Player {
 public:
  Player(City& city, Seed seed);

  void step(Micros now);
  /// Call it once a game hour.
  void watch_traffic() { lookout_.watch(); }

 private:
  Plan think(Micros now);
  Plan connect_next();
  std::optional<Tile> doorstep_of_partner(const Site& site) const;
  Plan as_an_edit(Plan works);
  void make_move(Micros now);
  Micros reaction_time();

  City& city_;
  const PlayerSettings& settings_;
  Lookout lookout_;
  Surveyor surveyor_;
  Engineer engineer_;
  Habits habits_;
  Rng rng_;
  Plan plan_;
  /// Takes the unconnected buildings in turn, so that one out of reach does not hold up the rest.
  std::size_t turn_ = 0;
  Micros busy_until_;
  Micros next_review_;
};

}  // namespace crosstown::city::sim
