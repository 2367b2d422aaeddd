// The automatic player: notices a building with no road, and draws one, a piece at a time.
#pragma once

#include "sim/player/surveyor.hpp"

namespace crosstown::sim {

class Player {
 public:
  Player(City& city, Seed seed);

  void tick(SimTicks now);

 private:
  bool plan_next_road();
  std::optional<Tile> doorstep_of_partner(const Site& site) const;
  SimTicks reaction_time();

  City& city_;
  const PlayerSettings& settings_;
  Surveyor surveyor_;
  Rng rng_;
  std::deque<DrawRoad> pieces_;
  SimTicks busy_until_;
};

}  // namespace crosstown::sim
