// What the recipes share. Every finished sound has the same level, so gains alone set the mix.
#pragma once

#include <vector>

#include "dsp/partials.hpp"
#include "synth/sounds/recipes.hpp"

namespace crosstown::synth::sounds {

using Partials = std::vector<dsp::Partial>;
using Waveform = std::vector<float>;

inline constexpr SampleRate build_rate{48'000};

/// How much of a partial passes a gentle low-pass: a soft beater, a wooden body.
constexpr double softened(double hertz, double corner_hertz) {
  const double above = hertz / corner_hertz;
  return 1 / (1 + above * above);
}

/// The sum of the partials, until the slowest has died away.
Waveform ring(const Partials& partials);

/// White noise in a band, falling by 60 dB over `decay`.
Waveform noise_burst(double centre_hertz, double resonance, Micros decay);

void add(Waveform& onto, const Waveform& extra, double gain);

/// A sound that plays once. `attack` is how long the beater stays in contact.
dsp::Sample struck(Waveform waveform, Micros attack);

/// A sound that loops. It has no seam if every partial fits whole cycles into `length`.
dsp::Sample sustained(const Partials& partials, Micros length);

}  // namespace crosstown::synth::sounds
