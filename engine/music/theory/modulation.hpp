// Related keys, and how what was written in one key is moved to another.
#pragma once

#include "theory/chord_symbol.hpp"

namespace crosstown::theory {

/// Each has the mode of the home key. The steps are whole tones, and the thirds are minor.
enum class Relation { home, dominant, subdominant, step_up, step_down, third_up, third_down };

constexpr auto names_of(Relation /*unused*/) {
  return name_array("home", "dominant", "subdominant", "step_up", "step_down", "third_up", "third_down");
}

/// From the one tonic to the other, spelt so that the signature has no more than six signs if it moves at
/// all.
Fifths distance_to(Relation relation, Key home);

/// The shorter way.
constexpr Semitones shift_for(Fifths distance) { return PitchClass(distance * fifth).from(-6); }

inline Key moved(Key key, Fifths distance) { return {key.tonic + distance, key.mode, key.named}; }

/// In a key that lies so far from the one that it was written for. Its symbol says what sounds.
Chord moved(const ChordSymbol& symbol, Key key, Fifths distance);

}  // namespace crosstown::theory
