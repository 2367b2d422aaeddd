#include "support/measure.hpp"

#include <cmath>
#include <complex>

#include "dsp/partials.hpp"
#include "support/check.hpp"

namespace crosstown {
namespace {

constexpr double frames_per_second = 48'000;

std::complex<double> phasor(double hertz, std::size_t frame) {
  return std::polar(1.0, maths::two_pi * hertz * static_cast<double>(frame) / frames_per_second);
}

std::complex<double> component(Audio audio, double hertz) {
  std::complex<double> sum;
  for (std::size_t i = 0; i < audio.size(); ++i) sum += double{audio[i]} * std::conj(phasor(hertz, i));
  return sum * (2.0 / static_cast<double>(audio.size()));
}

}  // namespace

void append_interleaved(Take& take, Audio samples) {
  for (std::size_t i = 0; i < samples.size(); ++i)
    (i % 2 == 0 ? take.left : take.right).push_back(samples[i]);
}

synth::Sampler sine_sampler(int hertz) {
  const SampleRate rate;
  const Frames length = rate.frames(one_second);
  const std::vector<dsp::Partial> tone{{static_cast<double>(hertz), 0.25}};
  synth::Sampler sampler;
  sampler.replace(score::Note{}.sound,
                  {{dsp::sum_partials(tone, length, rate), rate, dsp::Loop{{}, length}}, tone[0].hertz});
  return sampler;
}

Take play_cues(synth::Sampler& sampler, const std::vector<score::Cue>& cues, int frames, int block,
               const mixer::Setup& setup) {
  JobRunner crew;
  synth::Synth synth(sampler, setup, crew);
  for (score::Cue cue : cues) {
    if (auto* note = std::get_if<score::Note>(&cue.what); note != nullptr && note->layer == nullptr)
      note->layer = layer("pad");
    synth.play(cue);
  }
  Take take;
  for (int done = 0; done < frames; done += block) {
    std::vector<float> samples(2 * std::min(block, frames - done));
    synth.render(samples);
    append_interleaved(take, samples);
  }
  return take;
}

double decibels(double ratio) { return 20 * std::log10(ratio + 1e-15); }

double rms(Audio audio) {
  double energy = 0;
  for (const double value : audio) energy += value * value;
  return std::sqrt(energy / static_cast<double>(audio.size()));
}

double peak(Audio audio) {
  double highest = 0;
  for (const double value : audio) highest = std::max(highest, std::abs(value));
  return highest;
}

double largest_difference(Audio a, Audio b) {
  REQUIRE(a.size() == b.size());
  std::vector<float> difference(a.size());
  std::ranges::transform(a, b, difference.begin(), std::minus{});
  return decibels(peak(difference));
}

double frequency(Audio audio) {
  std::vector<double> crossings;
  for (std::size_t i = 1; i < audio.size(); ++i) {
    if (audio[i - 1] < 0 && audio[i] >= 0)
      crossings.push_back(static_cast<double>(i) - audio[i] / (audio[i] - audio[i - 1]));
  }
  if (crossings.size() < 2) return 0;
  return static_cast<double>(crossings.size() - 1) * frames_per_second /
         (crossings.back() - crossings.front());
}

double amplitude_at(Audio audio, double hertz) { return std::abs(component(audio, hertz)); }

double distortion_decibels(Audio audio, double hertz) {
  // As an analyser's notch does, it locks on to the tone, by how far the phase drifts between the halves.
  const std::size_t half = audio.size() / 2;
  const double drift = std::arg(component(audio.subspan(half), hertz) /
                                (component(audio.first(half), hertz) * phasor(hertz, half)));
  hertz += drift / maths::two_pi * frames_per_second / static_cast<double>(half);
  const std::complex<double> sine = component(audio, hertz);
  std::vector<float> rest;
  for (std::size_t i = 0; i < audio.size(); ++i)
    rest.push_back(static_cast<float>(audio[i] - (sine * phasor(hertz, i)).real()));
  return decibels(rms(rest) / rms(audio));
}

double sharpest_corner(Audio audio) {
  double sharpest = 0;
  for (std::size_t i = 2; i < audio.size(); ++i)
    sharpest = std::max<double>(sharpest, std::abs(audio[i] - 2 * audio[i - 1] + audio[i - 2]));
  return sharpest;
}

}  // namespace crosstown
