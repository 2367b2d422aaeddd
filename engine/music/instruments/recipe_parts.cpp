#include "instruments/recipe_parts.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"

namespace crosstown::instruments {

namespace {

using sounds::build_rate;

constexpr double frames_a_second = build_rate.hertz;

double in_loop(double hertz) {
  return static_cast<double>(nearest_whole(hertz * in_seconds(recipe_loop))) / in_seconds(recipe_loop);
}

/// A twin must not be rounded onto its partial.
double twin_in_loop(double hertz, double apart) {
  if (apart != 0) apart = std::copysign(std::max(1 / in_seconds(recipe_loop), std::abs(apart)), apart);
  return in_loop(hertz + apart);
}

double fall_a_frame(Micros decay) {
  return maths::decibels_to_gain(-60 / (in_seconds(decay) * frames_a_second));
}

// It is read faster at first. A drum head is low, so a straight line between frames is near enough.
Waveform dropped(const Waveform& waveform, double cents, Micros time) {
  Waveform result;
  double excess = maths::cents_to_ratio(cents) - 1;
  const double keeps = maths::exp(-3 / (in_seconds(time) * frames_a_second));
  for (double place = 0; place + 1 < static_cast<double>(waveform.size());
       place += 1 + (excess = std::abs(excess) < 1e-9 ? 0 : excess * keeps)) {
    const auto frame = static_cast<std::size_t>(place);
    result.push_back(static_cast<float>(
        maths::blend(waveform[frame], waveform[frame + 1], place - static_cast<double>(frame))));
  }
  return result;
}

dsp::Partial partial_at(const PartialKeys& keys, std::size_t index, double fundamental) {
  const auto number = static_cast<double>(index + 1);
  const double ratio = (keys.ratios.empty() ? number : keys.ratios[index]) *
                       std::sqrt((1 + keys.stretch * number * number) / (1 + keys.stretch));
  dsp::Partial partial{fundamental * ratio, index < keys.levels.size()
                                                ? keys.levels[index]
                                                : maths::decibels_to_gain(keys.slope * maths::log2(ratio))};
  if (index % 2 == 1) partial.gain *= keys.even;
  if (keys.corner) partial.gain *= sounds::softened(partial.hertz, *keys.corner);
  if (keys.position) partial.gain *= maths::sin(std::numbers::pi * number * *keys.position);
  if (keys.decay)
    partial.decay =
        std::max(seconds(0.003), index < keys.decays.size()
                                     ? keys.decays[index]
                                     : scaled(*keys.decay, maths::pow(std::max(1.0, ratio), -keys.damping)));
  return partial;
}

}  // namespace

// Partials that sustain start out of phase, so that their sum has no spike.
Waveform PartialKeys::render(double root_hertz) const {
  Rng rng(0, "partials", nearest_whole(root_hertz));
  const std::size_t total = !ratios.empty() ? ratios.size() : (levels.empty() ? count : levels.size());
  sounds::Partials partials;
  const auto add = [&](dsp::Partial partial, double apart, double level) {
    partial.hertz = decay ? partial.hertz + apart : twin_in_loop(partial.hertz, apart);
    partial.gain *= level;
    partial.phase_turns = decay ? 0 : rng.uniform(0, 1);
    partials.push_back(partial);
  };
  for (std::size_t index = 0; index < total; ++index) {
    const dsp::Partial partial = partial_at(*this, index, hertz.value_or(root_hertz));
    add(partial, 0, 1);
    if (beat > 0) add(partial, beat, 0.7);
    for (const double side : {-1, 1}) {
      if (detune > 0)
        add(partial, partial.hertz * (maths::cents_to_ratio(side * detune * rng.uniform(0.6, 1.2)) - 1),
            index == 0 ? 0.25 : 0.5);
    }
  }
  return decay ? sounds::ring(partials)
               : dsp::sum_partials(partials, build_rate.frames(recipe_loop), build_rate);
}

// Sidebands reach about two past the index.
Waveform FmKeys::render(double root_hertz) const {
  const auto tuned = [&](double factor) {
    return decay ? hertz.value_or(root_hertz) * factor : in_loop(hertz.value_or(root_hertz) * factor);
  };
  const double room = dsp::highest_partial * frames_a_second - tuned(carrier);
  Waveform waveform(build_rate.frames(decay.value_or(recipe_loop)).count);
  if (room <= 0) return waveform;
  const Waveform modulator =
      dsp::sum_partials(sounds::Partials{{tuned(ratio), std::clamp(room / tuned(ratio) - 2, 0.0, index),
                                          decay ? index_decay.value_or(Micros{}) : Micros{}}},
                        {std::ssize(waveform)}, build_rate);
  const double fall = decay ? fall_a_frame(*decay) : 1;
  const double step = maths::two_pi * tuned(carrier) / frames_a_second;
  double level = 1;
  for (std::size_t frame = 0; frame < waveform.size(); ++frame, level *= fall)
    waveform[frame] =
        static_cast<float>(level * maths::sin(step * static_cast<double>(frame) + modulator[frame]));
  return waveform;
}

Waveform NoiseKeys::render(double root_hertz) const {
  const double centre = std::clamp(hertz.value_or(root_hertz) * ratio, 20.0, decay ? 11'000.0 : 5500.0);
  return decay ? sounds::noise_burst(centre, resonance, *decay)
               : sounds::noise_loop(centre, resonance, recipe_loop);
}

// Parts are matched by their loudest hundredth of a second, so that a click and a long tone start alike.
Waveform finish_part(Waveform waveform, const PartKeys& keys) {
  if (keys.decay && keys.drop != 0) waveform = dropped(waveform, keys.drop, keys.drop_time);
  const std::int64_t span = build_rate.frames(keys.decay ? seconds(0.01) : recipe_loop).count;
  double most = 1e-20;
  for (std::int64_t start = 0; start < std::ssize(waveform); start += span)
    most = std::max(most, sounds::energy_of(std::span(waveform).subspan(
                              start, std::min<std::int64_t>(span, std::ssize(waveform) - start))));
  const double gain = maths::decibels_to_gain(keys.gain) / std::sqrt(most / static_cast<double>(span));
  sounds::amplify(waveform, gain);
  const Frames attack = build_rate.frames(keys.decay ? keys.attack : Micros{});
  for (Frames at; at < std::min(attack, Frames{std::ssize(waveform)}); at += Frames{1})
    waveform[at.count] *= static_cast<float>(maths::ease(ratio(at, attack)));
  if (keys.decay) waveform.insert(waveform.begin(), build_rate.frames(keys.delay).count, 0);
  return waveform;
}

}  // namespace crosstown::instruments
