// What a composer does with a theme. All of it works in steps of the key, and leaves the fit to each chord to
// whoever plays the result.
#pragma once

#include "core/random.hpp"
#include "theory/phrase.hpp"

namespace crosstown::theory {

/// From the closest to the theme to the furthest.
enum class Treatment { fitted, ornament, answer, sequence, fragment, inversion };

constexpr auto names_of(Treatment /*unused*/) {
  return name_array("fitted", "ornament", "answer", "sequence", "fragment", "inversion");
}

/// One line, as long as the theme, of which it takes the top notes. The theme has its pitches, and `meter` is
/// the one that it is counted in.
Phrase developed(const Phrase& theme, Treatment treatment, Key key, const Meter& meter, Rng& rng);

/// Four bars in degrees: a motif, the motif moved, a climb to a peak, and a way home.
Phrase invent_theme(const Meter& meter, Rng& rng);

}  // namespace crosstown::theory
