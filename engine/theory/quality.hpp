// A quality is an interval set with its modes, keys and voicing: a family of scales for the chord network.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/names.hpp"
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

}  // namespace crosstown::theory
