// The automatic player. It does one thing at a time, in listening time: first it connects new buildings, then
// it improves the network, and then it indulges its habits.
#pragma once

#include "city/sim/player/engineer.hpp"

namespace crosstown::city::sim {

/// What the player does when nothing is pressing. None of it builds the city, but the music answers it all.
class Habits {
 public:
  Habits(const City& city, Seed seed);

  /// The first habit that has come due. Empty if none has.
  Plan due(Micros now);

 private:
  struct Habit {
    std::function<Plan(Habits&)> plan;
    Micros usual_wait;
    Micros next;
  };

  Plan look_closer();
  Plan pause();
  Plan fast_forward();
  Plan open_menu();
  Plan knock_tree();
  Plan toggle_night() const;
  Micros a_while(int least_seconds, int most_seconds);

  const City& city_;
  Rng rng_;
  std::vector<Habit> habits_;
};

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
