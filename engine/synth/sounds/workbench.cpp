#include "synth/sounds/workbench.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "core/random.hpp"
#include "dsp/filter.hpp"

namespace crosstown::synth::sounds {
namespace {

constexpr double standard_rms = 0.25;

/// The ear judges a short sound by its energy over about this long.
constexpr Micros judged_span = seconds(0.2);

void set_level(Waveform& waveform, Frames span) {
  double energy = 0;
  for (std::int64_t i = 0; i < std::min(span.count, std::ssize(waveform)); ++i)
    energy += waveform[i] * waveform[i];
  const auto gain = static_cast<float>(standard_rms / std::sqrt(energy / static_cast<double>(span.count)));
  for (float& value : waveform) value *= gain;
}

void fade_in(auto first, Frames length) {
  for (Frames i; i < length; i += Frames{1})
    first[i.count] *= static_cast<float>(maths::ease(ratio(i, length)));
}

}  // namespace

Waveform ring(const Partials& partials) {
  const Micros longest = std::ranges::max(partials, {}, &dsp::Partial::decay).decay;
  return dsp::sum_partials(partials, build_rate.frames(longest), build_rate);
}

Waveform noise_burst(double centre_hertz, double resonance, Micros decay) {
  Waveform waveform(build_rate.frames(decay).count);
  Rng noise(0, "noise burst", nearest_whole(centre_hertz));
  dsp::Filter filter(centre_hertz, build_rate, resonance);
  const double fall = maths::decibels_to_gain(-60 / static_cast<double>(waveform.size()));
  double level = 1;
  for (float& value : waveform) {
    value = static_cast<float>(filter.process(level * noise.uniform(-1, 1)).band);
    level *= fall;
  }
  return waveform;
}

void add(Waveform& onto, const Waveform& extra, double gain) {
  onto.resize(std::max(onto.size(), extra.size()));
  for (std::size_t i = 0; i < extra.size(); ++i) onto[i] += static_cast<float>(gain * extra[i]);
}

dsp::Sample struck(Waveform waveform, Micros attack) {
  fade_in(waveform.begin(), build_rate.frames(attack));
  fade_in(waveform.rbegin(), Frames{std::ssize(waveform) / 8});
  set_level(waveform, build_rate.frames(judged_span));
  return {waveform, build_rate};
}

dsp::Sample sustained(const Partials& partials, Micros length) {
  const Frames frames = build_rate.frames(length);
  Waveform waveform = dsp::sum_partials(partials, frames, build_rate);
  set_level(waveform, frames);
  return {waveform, build_rate, dsp::Loop{Frames{}, frames}};
}

}  // namespace crosstown::synth::sounds
