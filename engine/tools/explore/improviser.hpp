// Invents a game as the music plays, so that it can aim at a bar line or at the start of a section.
#pragma once

#include "playtest/trial.hpp"

namespace crosstown::explore {

using playtest::Move;
using playtest::Trial;

/// How often each thing has been tried in each section. A thing is known by its address.
using Tries = std::map<std::pair<std::string, const void*>, int>;

class Improviser {
 public:
  /// It begins at `start`, and prefers what has been tried least. All must outlive it.
  Improviser(Trial& trial, const playtest::Moves& moves, Tries& tries, Rng& rng, Micros start);

  /// After each step of the trial.
  void act();

 private:
  using Gesture = void (Improviser::*)();

  template <class Thing>
  const Thing& least_tried(const std::vector<Thing>& things);
  Micros next_moment();
  Micros bar_length() const;
  void make(const Move& move);

  void jump() { make(least_tried(moves_.jumps)); }
  void signal() { make(least_tried(moves_.signals)); }
  void call() { make(least_tried(moves_.calls)); }
  void drift();
  void leap();
  void wobble();
  void burst();
  void rest();

  Trial& trial_;
  const playtest::Moves& moves_;
  Tries& tries_;
  Rng& rng_;
  /// Each as often as it is likely.
  std::vector<Gesture> gestures_;
  /// The time of its next event.
  Micros at_;
  /// While it waits for the section to change: when the present one began.
  std::optional<Frames> awaited_;
  std::optional<Micros> end_;
};

}  // namespace crosstown::explore
