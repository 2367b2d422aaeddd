#include "bench/voice_load.hpp"

#include <cmath>

#include "dsp/partials.hpp"

namespace crosstown::bench {
namespace {

constexpr std::array tone_hertz{110, 139, 165, 196, 233, 277, 330, 392};

dsp::Sample looped_tone(int hertz, SampleRate rate) {
  constexpr int harmonics = 8;
  constexpr double rms = 0.25;
  double power = 0;
  for (int harmonic = 1; harmonic <= harmonics; ++harmonic) power += 0.5 / (harmonic * harmonic);
  std::vector<dsp::Partial> partials;
  for (int harmonic = 1; harmonic <= harmonics; ++harmonic) {
    partials.push_back({static_cast<double>(hertz * harmonic), rms / std::sqrt(power) / harmonic});
  }
  const Frames length = rate.frames(one_second);
  return {dsp::sum_partials(partials, length, rate), rate, dsp::Loop{{}, length}};
}

/// Spreads the indices evenly over -1 to 1, in a different order for each prime.
double scatter(double index, int prime) { return 2 * std::fmod((index + 1) * std::sqrt(prime), 1) - 1; }

}  // namespace

synth::Palette voice_load_palette(SampleRate rate) {
  synth::Palette palette;
  for (std::size_t index = 0; index < tone_hertz.size(); ++index) {
    palette.replace(static_cast<score::Sound>(index),
                    {looped_tone(tone_hertz[index], rate), static_cast<double>(tone_hertz[index])});
  }
  return palette;
}

std::vector<score::Note> voice_load(int voices, Frames length, SampleRate rate) {
  std::vector<score::Note> notes(voices);
  for (int index = 0; index < voices; ++index) {
    score::Note& note = notes[index];
    const auto cents = static_cast<double>(nearest_whole(2400 * (index + 0.5) / voices - 1200));
    note.id = {index};
    note.layer = score::Layer::engine;
    note.sound = static_cast<score::Sound>(static_cast<int>((scatter(index, 7) + 1) / 2 * tone_hertz.size()));
    note.cents = cents == 0 ? 1 : cents;  // In unison, some engines skip the interpolation.
    note.gain = 0.5 / std::sqrt(voices);
    note.pan = 0.9 * scatter(index, 5);
    note.fade_in = rate.frames(seconds(0.01));
    note.fade_out = std::min(length, rate.frames(seconds(0.05)));
    note.length = length - note.fade_out;
    note.skip = seconds((scatter(index * index, 11) + 1) / 3);
    note.vibrato = {5 + 0.5 * scatter(index, 2), 20};
    note.tremolo = {3 + 0.3 * scatter(index, 3), 0.3};
  }
  return notes;
}

}  // namespace crosstown::bench
