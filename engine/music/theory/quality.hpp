// A quality is an interval set with its modes, keys and voicing: a family of scales for the chord network.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/names.hpp"
#include "core/random.hpp"
#include "theory/scale.hpp"

namespace crosstown::theory {

/// How a quality's modes meet the keys.
enum class Keying {
  keyless,    ///< Every mode on the current key: F Dorian, F Lydian.
  keyful,     ///< The relative modes of one key: C Ionian, D Dorian.
  chromatic,  ///< The first mode in all twelve keys.
  chromodal,  ///< Every mode in every key.
};
constexpr auto names_of(Keying /*unused*/) {
  return name_array("keyless", "keyful", "chromatic", "chromodal");
}

struct Mode {
  std::string name;
  /// Which of the quality's intervals is the root.
  int degree = 0;
};

struct Quality {
  std::string name;
  /// Rising from 0, within an octave.
  std::vector<Semitones> intervals;
  std::vector<Mode> modes;
  Keying keying = Keying::keyless;
  LowVoicing low_voicing = LowVoicing::roots;

  std::vector<Scale> scales(PitchClass key) const;
};

const std::vector<Quality>& built_in_qualities();

/// Throws an Error that suggests the nearest name.
const Quality& quality_named(std::string_view name);

// The common-tone chord network: two scales are neighbours when they share enough pitch classes,
// so a random walk over it sounds like a progression.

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
