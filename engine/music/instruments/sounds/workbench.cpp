#include "instruments/sounds/workbench.hpp"

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "dsp/bus.hpp"
#include "dsp/filter.hpp"

namespace crosstown::sounds {
namespace {

/// A band-pass, less the hiss and rumble that its gentle skirts let by.
class NoiseBand {
 public:
  NoiseBand(double centre_hertz, double resonance)
      : band_(centre_hertz, build_rate, resonance),
        top_(2 * centre_hertz, build_rate),
        bottom_(centre_hertz / 2.2, build_rate) {}

  double process(double input) { return bottom_.process(top_.process(band_.process(input).band).low).high; }

 private:
  dsp::Filter band_;
  dsp::Filter top_;
  dsp::Filter bottom_;
};

void set_level(Waveform& waveform, Frames span) {
  const double energy =
      energy_of(std::span(waveform).first(std::min<std::size_t>(span.count, waveform.size())));
  amplify(waveform, standard_rms / std::sqrt(energy / static_cast<double>(span.count)));
}

/// How many of the samples fill whole vectors.
int in_vectors(std::size_t samples) { return static_cast<int>(samples / 16 * 16); }

}  // namespace

// Short sums lose nothing in floats.
double energy_of(std::span<const float> waveform) {
  double energy = 0;
  while (const int frames = std::min(1024, in_vectors(waveform.size()))) {
    energy += dsp::dot(waveform.data(), waveform.data(), frames);
    waveform = waveform.subspan(frames);
  }
  for (const float value : waveform) energy += value * value;
  return energy;
}

void amplify(Waveform& waveform, double gain) {
  const auto factor = static_cast<float>(gain);
  for (float& value : waveform) value *= factor;
}

Waveform ring(const Partials& partials) {
  const Micros longest = std::ranges::max(partials, {}, &dsp::Partial::decay).decay;
  return dsp::sum_partials(partials, build_rate.frames(longest), build_rate);
}

Waveform noise_burst(double centre_hertz, double resonance, Micros decay) {
  Waveform waveform(build_rate.frames(decay).count);
  Rng noise(0, "noise burst", nearest_whole(centre_hertz));
  NoiseBand band(centre_hertz, resonance);
  const double fall = maths::decibels_to_gain(-60 / static_cast<double>(waveform.size()));
  double level = 1;
  for (float& value : waveform) {
    value = static_cast<float>(band.process(level * noise.uniform(-1, 1)));
    level *= fall;
  }
  return waveform;
}

// The filters first hear the end of the noise, so they reach its start in the state that they will finish in.
Waveform noise_loop(double centre_hertz, double resonance, Micros length) {
  Waveform waveform(build_rate.frames(length).count);
  Rng noise(0, "noise loop", nearest_whole(centre_hertz));
  for (float& value : waveform) value = static_cast<float>(noise.uniform(-1, 1));
  NoiseBand band(centre_hertz, resonance);
  // With the last of its hiss gone, a loop can be played at half the rate.
  dsp::Filter muffler(4 * centre_hertz, build_rate);
  dsp::Filter second_muffler = muffler;
  const auto filtered = [&](float value) {
    return static_cast<float>(second_muffler.process(muffler.process(band.process(value)).low).low);
  };
  std::for_each(waveform.end() - std::ssize(waveform) / 8, waveform.end(), filtered);
  for (float& value : waveform) value = filtered(value);
  return waveform;
}

void flutter(Waveform& waveform, double hertz, double depth) {
  const Waveform swing = dsp::sum_partials(Partials{{hertz, depth / 2}}, {std::ssize(waveform)}, build_rate);
  for (std::size_t i = 0; i < waveform.size(); ++i)
    waveform[i] *= static_cast<float>(1 - depth / 2) + swing[i];
}

void add(Waveform& onto, const Waveform& extra, double gain) {
  onto.resize(std::max(onto.size(), extra.size()));
  dsp::add(extra.data(), onto.data(), in_vectors(extra.size()), static_cast<float>(gain));
  for (std::size_t i = in_vectors(extra.size()); i < extra.size(); ++i)
    onto[i] += static_cast<float>(gain) * extra[i];
}

dsp::Sample struck(Waveform waveform, Micros attack) {
  fade_in(waveform.begin(), build_rate.frames(attack));
  fade_in(waveform.rbegin(), Frames{std::ssize(waveform) / 8});
  set_level(waveform, build_rate.frames(judged_span));
  return {waveform, build_rate};
}

dsp::Sample sustained(const Partials& partials, Micros length) {
  return looped(dsp::sum_partials(partials, build_rate.frames(length), build_rate));
}

dsp::Sample looped(Waveform waveform) {
  const Frames frames{std::ssize(waveform)};
  set_level(waveform, frames);
  return {waveform, build_rate, dsp::Loop{Frames{}, frames}};
}

}  // namespace crosstown::sounds
