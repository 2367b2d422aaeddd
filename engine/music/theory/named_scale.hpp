// The scales that a key may name, beyond the seven modes of the major scale.
#pragma once

#include <string>
#include <vector>

#include "theory/pitch.hpp"

namespace crosstown::theory {

struct NamedScale {
  std::string name;
  /// Rising from 0, within an octave.
  std::vector<Semitones> intervals;
  /// How far each note lies from its tempered pitch. It is empty for a scale that is tempered.
  std::vector<double> cents;
};

/// Those of the world's music, and then the modes of the built-in qualities.
const std::vector<NamedScale>& named_scales();

}  // namespace crosstown::theory
