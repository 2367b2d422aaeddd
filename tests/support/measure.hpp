// Measures audio, and plays single notes to be measured.
#pragma once

#include <span>
#include <vector>

#include "synth/synth.hpp"

namespace crosstown {

using Audio = std::span<const float>;

struct Take {
  std::vector<float> left;
  std::vector<float> right;

  friend bool operator==(const Take&, const Take&) = default;
};

/// A palette whose default sound is a looped sine, of amplitude 0.25.
synth::Palette sine_palette(int hertz);
Take play_cues(synth::Palette& palette, const std::vector<score::Cue>& cues, int frames, int block = 512);

double decibels(double ratio);
double rms(Audio audio);
double peak(Audio audio);
/// From the first to the last rising zero crossing.
double frequency(Audio audio);
double amplitude_at(Audio audio, double hertz);
/// What is left when a sine of this frequency is taken out, against the whole. Needs whole cycles.
double distortion_decibels(Audio audio, double hertz);
/// The largest second difference. A click stands far above that of a smooth tone.
double sharpest_corner(Audio audio);

}  // namespace crosstown
