// Tells one play-through from another, more finely than coverage does, so that a search can keep those that
// have done something new.
#pragma once

#include "playtest/trial.hpp"

namespace crosstown::explore {

/// Each with the time at which it was first seen.
using Traits = std::map<std::string, Micros>;

class Novelty final : public score::CueSink {
 public:
  /// Before the trial's first step.
  explicit Novelty(playtest::Trial& trial);

  void play(const score::Cue& cue) override;
  /// After each step.
  void look();
  /// With all that the trial has covered.
  Traits traits() const;

 private:
  void see(std::string trait) { traits_.try_emplace(std::move(trait), trial_.time()); }

  const playtest::Trial& trial_;
  Traits traits_;
  std::string section_;
  std::string last_signal_;
  std::string chord_;
  std::size_t layers_ = 0;
  /// By section: the layers that have played, and the most load, in steps of about a decibel.
  std::set<std::pair<std::string, int>> players_;
  std::map<std::string, double> loads_;
};

}  // namespace crosstown::explore
