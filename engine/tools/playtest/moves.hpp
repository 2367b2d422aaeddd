// What a game can say to a score, as far as the score, its script and any real logs show.
#pragma once

#include "playtest/play_through.hpp"
#include "playtest/script_hints.hpp"

namespace crosstown::playtest {

/// Events that come together.
using Move = std::vector<events::Payload>;

/// A parameter that the game moves.
struct Knob {
  std::size_t index;
  const composer::Parameter* row;

  /// A little of its range, as a value that jitters would move by.
  double wobble() const { return (row->range.high - row->range.low) / 100; }
  /// Within its range, and with few digits.
  events::Parameter set_to(double value) const;
};

/// A value at which something may change.
struct Threshold {
  Knob knob;
  double value;
  /// Brings the rest of its condition to hold.
  Move setup;
};

struct Moves {
  /// The scenario must outlive it.
  Moves(const scenario::Scenario& scenario, std::span<const PlayThrough> logs);

  /// Every kind together.
  std::vector<Move> all() const;

  std::vector<Knob> knobs;
  std::vector<Threshold> thresholds;
  /// Each takes a parameter to an end or past a threshold, or makes a whole condition hold.
  std::vector<Move> jumps;
  std::vector<Move> signals;
  /// For sections.
  std::vector<Move> calls;
  /// Whether any of these may change the section.
  bool steers_form = false;

 private:
  const Knob* knob_at(std::size_t index) const;
  void add_knobs(const scenario::Scenario& scenario, std::span<const composer::Condition> conditions,
                 const ScriptHints& hints);
  void add_condition(const composer::Condition& condition);
  void add_threshold(const Threshold& threshold);
  void add_calls(const scenario::Scenario& scenario);
  void add_signals(const scenario::Scenario& scenario, const ScriptHints& hints);
  void learn_from(const PlayThrough& log);
};

/// The same for two moves that say the same.
std::string move_text(const Move& move);

}  // namespace crosstown::playtest
