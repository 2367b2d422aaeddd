// Finds the pitches of a melody, given its rhythm, its shape and the chords under it.
#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"
#include "theory/phrase.hpp"
#include "theory/values.hpp"

namespace crosstown::theory {

/// What a melody lies over.
struct Backing {
  struct Change {
    /// In the places of the phrase.
    BeatTicks at;
    PitchSet chord;
    PitchSet scale;
  };

  Key key;
  Meter meter;
  /// In order, and at least one.
  std::vector<Change> changes;

  const Change& at(BeatTicks place) const;
};

/// A note that has its time, and only a wish for its pitch.
struct SketchNote {
  enum class Goal {
    none,
    /// It has the very pitch that it aims at.
    fixed,
    /// It is higher than any other.
    climax,
    /// It ends a question, on a tone of the chord that is better not the tonic.
    open,
    /// It ends an answer, on the tonic if the chord has that.
    closed
  };

  BeatTicks at;
  BeatTicks length;
  bool is_strong = false;
  Pitch aim = 60;
  /// From the note before, within a motif. It is empty where a motif begins.
  std::optional<Semitones> interval;
  Goal goal = Goal::none;
};

/// The line that is nearest to the sketch and can be sung. Strong and long notes are tones of the chord,
/// other notes move on by step, a wide leap turns back, and no leap is a tritone or a seventh.
std::vector<Pitch> pitches_for(std::span<const SketchNote> sketch, const Backing& backing, PitchRange range,
                               Rng& rng);

}  // namespace crosstown::theory
