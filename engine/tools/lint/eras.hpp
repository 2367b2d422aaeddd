#pragma once

// Where the music can go under each count of common tones, and where it would stall.
#include "lint/network.hpp"

namespace crosstown::lint {

enum class Fault {
  dead_end,   ///< No other scale of its own bucket will do.
  gap,        ///< The same, for a scale that carries over from the other bucket.
  trap,       ///< A small loop that leads nowhere else.
  long_odds,  ///< There is a way out, but the draws seldom find it.
  tension,    ///< The network is sound, but the voicings are refused.
};

struct Stall {
  Fault fault;
  /// The one that the search looks in.
  Bucket bucket;
  std::vector<Stop> stops;
};

/// A stretch of weeks in which a scale always asks for the same count.
struct Era {
  int first_week = 0;
  /// Empty for the rest of the game.
  std::optional<int> last_week;
  /// One a stop, since the default count depends on the size of the scale.
  std::vector<theory::CommonToneRule> rules;
  std::vector<bool> is_reached;
  std::vector<Stall> stalls;
  /// From the worst of the scales that are reached.
  double timeout_chance = 0;

  std::vector<Stop> unreached() const;
};

/// Those in which some settings hold.
struct Weeks {
  int first = 0;
  /// Empty for the rest of the game.
  std::optional<int> last;
};

std::vector<Era> eras_of(const Network& network, const composer::Settings& settings, int groups, Weeks weeks);

/// For a count that a script asks for, from wherever `last` could have come.
Era era_under(const Network& network, theory::CommonToneRule rule, const Era& last);

}  // namespace crosstown::lint
