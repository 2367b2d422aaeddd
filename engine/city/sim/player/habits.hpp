// What the player does when nothing is pressing. None of it builds the city, but the music answers it all.
#pragma once

#include "city/sim/city.hpp"
#include "city/sim/player/plan.hpp"

namespace crosstown::city::sim {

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

}  // namespace crosstown::city::sim
