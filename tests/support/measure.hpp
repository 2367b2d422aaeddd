// Measures audio, and plays single notes to be measured.
#pragma once

#include <span>
#include <vector>

#include "radar/band.hpp"
#include "support/check.hpp"
#include "synth/synth.hpp"

namespace crosstown {

using Audio = std::span<const float>;

struct Take {
  std::vector<float> left;
  std::vector<float> right;

  friend bool operator==(const Take&, const Take&) = default;
};

void append_interleaved(Take& take, Audio samples);

/// Of the built-in layers.
inline score::MixSettings dry_mix() {
  score::MixSettings mix = plain_scenario().mix;
  for (score::StripSettings& bus : mix.strips) bus.reverb = bus.echo = {};
  return mix;
}

/// A sampler whose default sound is a looped sine, of amplitude 0.25.
synth::Sampler sine_sampler(int hertz);
Take play_cues(synth::Sampler& sampler, const std::vector<score::Cue>& cues, int frames, int block = 512,
               const mixer::Setup& setup = {dry_mix()});

/// Any format, by libsndfile. A mono file fills both sides.
Take read_take(const std::string& path);

void write_wav(const std::string& path, const std::vector<std::vector<float>>& channels, int rate = 48'000,
               std::optional<std::pair<int, dsp::Loop>> root_and_loop = {});
/// In the format that the name ends with: .flac, .ogg, .opus or .mp3.
void write_encoded(const std::string& path, const std::vector<std::vector<float>>& channels,
                   int rate = 48'000);
std::vector<float> sine(double hertz, int frames, int rate = 48'000, double amplitude = 0.25);

/// Integrated loudness, and the true peak in decibels, by libebur128.
double lufs(const Take& take);
double true_peak_decibels(const Take& take);
double decibels(double ratio);
double rms(Audio audio);
double peak(Audio audio);
/// In decibels. The two must be of one length.
double largest_difference(Audio a, Audio b);
/// From the first to the last rising zero crossing.
double frequency(Audio audio);
double amplitude_at(Audio audio, double hertz);
/// What is left when a sine of this frequency is taken out, against the whole. Needs whole cycles.
double distortion_decibels(Audio audio, double hertz);
/// The largest second difference. A click stands far above that of a smooth tone.
double sharpest_corner(Audio audio);

}  // namespace crosstown
