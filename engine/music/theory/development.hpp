// What a composer does with a theme. It keeps the theme's length and its rests, so whatever answers in those
// still can.
#pragma once

#include "theory/melody_line.hpp"

namespace crosstown::theory {

/// From the closest to the theme to the furthest, and then one for music that lives on repetition.
enum class Treatment { ornament, rhythm, answer, sequence, motif, fragment, inversion, gradual };

constexpr auto names_of(Treatment /*unused*/) {
  return name_array("ornament", "rhythm", "answer", "sequence", "motif", "fragment", "inversion", "gradual");
}

/// What one variation is made for.
struct Brief {
  Backing backing;
  /// With none, it keeps near the theme's own.
  std::optional<PitchRange> range;
  /// From 0 to 1. More brings more notes, and a higher climax.
  double tension = 0.5;
  /// The same seed grows the same motifs from a theme.
  Seed family = 0;
  /// How many times the theme has been played.
  int statement = 0;
};

/// One line, of which it takes the theme's top notes. The theme has its pitches. Ornaments leave the fit to
/// each chord to whoever plays them.
Phrase developed(const Phrase& theme, Treatment treatment, const Brief& brief, Rng& rng);

/// Four bars in degrees: a motif, the motif moved, a climb to a peak, and a way home.
Phrase invent_theme(const Meter& meter, Rng& rng);

}  // namespace crosstown::theory
