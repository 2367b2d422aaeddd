// What the recipes share. Every finished sound has the same level, so gains alone set the mix.
#pragma once

#include <vector>

#include "core/maths.hpp"
#include "dsp/partials.hpp"
#include "instruments/instrument.hpp"

namespace crosstown::sounds {

using instruments::Instrument;
using instruments::RootHertz;
using Partials = std::vector<dsp::Partial>;
using Waveform = std::vector<float>;

inline constexpr SampleRate build_rate{48'000};

inline constexpr double standard_rms = 0.25;
/// The ear judges a short sound by its energy over about this long.
inline constexpr Micros judged_span = seconds(0.2);

/// How much of a partial passes a gentle low-pass: a soft beater, a wooden body.
constexpr double softened(double hertz, double corner_hertz) {
  const double above = hertz / corner_hertz;
  return 1 / (1 + above * above);
}

/// With a reverse iterator, it fades out.
void fade_in(auto first, Frames length) {
  for (Frames i; i < length; i += Frames{1})
    first[i.count] *= static_cast<float>(maths::ease(ratio(i, length)));
}

/// The sum of the partials, until the slowest has died away.
Waveform ring(const Partials& partials);

/// White noise in a band, falling by 60 dB over `decay`.
Waveform noise_burst(double centre_hertz, double resonance, Micros decay);

/// White noise in a band, whose end runs into its start.
Waveform noise_loop(double centre_hertz, double resonance, Micros length);

/// Bakes in a tremolo. It keeps a loop seamless if whole cycles fit.
void flutter(Waveform& waveform, double hertz, double depth);

void add(Waveform& onto, const Waveform& extra, double gain);
void amplify(Waveform& waveform, double gain);
double energy_of(std::span<const float> waveform);

/// A sound that plays once. `attack` is how long the beater stays in contact.
dsp::Sample struck(Waveform waveform, Micros attack);

/// A sound that loops. It has no seam if every partial fits whole cycles into `length`.
dsp::Sample sustained(const Partials& partials, Micros length);

dsp::Sample looped(Waveform waveform);

}  // namespace crosstown::sounds
