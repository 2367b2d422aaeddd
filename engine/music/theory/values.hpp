// How a scenario or a script writes notes, qualities and rhythms.
#pragma once

#include "core/declaration.hpp"
#include "theory/key.hpp"
#include "theory/quality.hpp"
#include "theory/rhythm.hpp"

namespace crosstown::theory {

/// A pitch that a scenario spells as a note name.
struct WrittenPitch {
  Pitch pitch = 60;
};

/// Written as C3..G5.
struct PitchRange {
  Pitch low = 0;
  Pitch high = 127;

  bool contains(Pitch pitch) const { return pitch >= low && pitch <= high; }
  /// By octaves. A narrow range is taken to span one.
  Pitch fold(Pitch pitch) const { return within(pitch, low, std::max(high, low + octave - 1)); }
};

void read(const Field& field, PitchClass& tone);
void read(const Field& field, WrittenPitch& note);
void read(const Field& field, WrittenKey& key);
void read(const Field& field, PitchRange& range);
void read(const Field& field, Gate& gate);
/// Each item may stand for several: a family of rhythms, or all the qualities.
void read(const Field& field, std::vector<Quality>& qualities);
void read(const Field& field, std::vector<Rhythm>& rhythms);

void describe(PitchClass tone, Declaration& key);
void describe(WrittenPitch note, Declaration& key);
void describe(WrittenKey written, Declaration& key);
void describe(PitchRange range, Declaration& key);
void describe(Gate gate, Declaration& key);
void describe(const std::vector<Quality>& qualities, Declaration& key);
void describe(const std::vector<Rhythm>& rhythms, Declaration& key);

}  // namespace crosstown::theory
