// The common-tone chord network: two scales are neighbours when they share enough pitch classes,
// so a random walk over it sounds like a progression.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/random.hpp"
#include "theory/quality.hpp"

namespace crosstown::theory {

inline constexpr int max_draws = 100;

struct CommonToneRule {
  int count = 1;
  bool exact = false;

  bool is_met_by(int common) const { return exact ? common == count : common >= count; }
  bool allows(const Scale& from, const Scale& to) const;
};

struct Search {
  /// Empty after a timeout.
  std::optional<Scale> found;
  int attempts = 0;
};

/// Draws until the rule allows a scale and `suits` takes it, `max_draws` times at most.
Search search_network(const Scale& current, CommonToneRule rule, const std::function<Scale()>& draw,
                      const std::function<bool(const Scale&)>& suits = {});

/// Picks the quality first, so one with 84 scales does not drown one with 5.
Scale draw_scale(std::span<const Quality> qualities, PitchClass key, Rng& rng);

}  // namespace crosstown::theory
