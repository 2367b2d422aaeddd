// The note window: one pitch a colour group, each in its own register, led smoothly from scale to scale.
#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"
#include "theory/chord.hpp"
#include "theory/scale.hpp"

namespace crosstown::theory {

inline constexpr Pitch window_centre = 66;
/// Under this lies the low register, which takes only roots and perhaps fifths.
inline constexpr Pitch lowest_voice = 50;
inline constexpr Pitch highest_voice = 90;

/// Indexed by group. The first group sits in the middle, and later ones alternate above and below.
using Window = std::vector<Pitch>;

Window open_window(const Scale& scale, int size, Rng& rng);

/// `keep` notes stay, or all that fit `scale` if fewer do. The others move by small steps to new tones.
Window lead_window(const Window& window, const Scale& scale, int keep, Rng& rng);

/// Moves each voice to a tone of the chord: by small steps, without parallel fifths, and with the tones that
/// give the chord its colour before its root and fifth. `homes` are the pitches that the voices keep near.
Window lead_to_chord(const Window& from, const Chord& chord, const Window& homes,
                     Pitch lowest = lowest_voice);
Window homes_of_window(int size);

/// How much the pitches clash with each other and with the root below them: 0 is open, and 1 is a
/// semitone beside every note.
double roughness(std::span<const Pitch> pitches, PitchClass root);

}  // namespace crosstown::theory
