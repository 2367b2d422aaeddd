// A chord, and the scale that goes with it.
#pragma once

#include <string>
#include <vector>

#include "theory/key.hpp"
#include "theory/scale.hpp"

namespace crosstown::theory {

struct Chord {
  /// As it was written.
  std::string symbol;
  NoteName root;
  /// From the root, which comes first.
  std::vector<Fifths> intervals;
  NoteName bass;
  /// For N.C., under which the accompaniment rests. The notes are then those of the tonic chord.
  bool is_silent = false;

  /// In the order of `intervals`, and then a bass that is not among them.
  std::vector<PitchClass> pitch_classes() const;
  PitchSet tones() const;
  /// Its third and its seventh, or what stands in for them, which say most about it.
  PitchSet guide_tones() const;
  /// The bass, and as many others as fit. The plain fifth is the first to go, and the guide tones the last.
  PitchSet chief_tones(int most) const;
  /// The scale that holds the chord and keeps most of the key, with the chord's root as its own.
  Scale scale_in(Key key) const;
  /// The key's, but with the chord's notes as the chord spells them.
  Spelling spelling_in(Key key) const;
};

}  // namespace crosstown::theory
