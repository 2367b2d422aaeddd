#include "synth/shaper.hpp"

#include <algorithm>

#include "dsp/segment.hpp"

namespace crosstown::synth {

using instruments::contour_decibels;

/// A contour rises in amplitude. This is its level on a scale that spans so many decibels.
static double level_in_decibels(const instruments::Contour& contour, double time, double span) {
  const double level = contour.while_held(time);
  if (!contour.is_rising(time)) return level;
  return std::max(0.0, 1 + maths::gain_to_decibels(std::max(level, 1e-9)) / span);
}

Shaper::Shaper(const instruments::Motion& motion, SampleRate rate)
    : motion_(motion), rate_(rate), left_(1000, rate), right_(left_) {
  const auto& loudness = motion.loudness;
  if (loudness && loudness->sustain == 0)
    end_ = rate.frames(seconds(loudness->delay + loudness->attack + loudness->hold + loudness->decay));
}

void Shaper::let_go(Frames age) {
  if (age >= let_go_at_) return;
  let_go_at_ = age;
  if (motion_.loudness)
    end_ = std::min(end_, age + rate_.frames(seconds(motion_.loudness->release * level_when_let_go())));
}

double Shaper::level_when_let_go() const {
  return level_in_decibels(*motion_.loudness, in_seconds(let_go_at_), contour_decibels);
}

double Shaper::loudness_at(Frames age) const {
  const instruments::Contour& contour = *motion_.loudness;
  const double time = in_seconds(age);
  if (age <= let_go_at_ && contour.is_rising(time)) return contour.while_held(time);
  const double level = age <= let_go_at_
                           ? contour.while_held(time)
                           : level_when_let_go() - in_seconds(age - let_go_at_) / contour.release;
  if (level >= 1 || level <= 0) return std::clamp(level, 0.0, 1.0);
  return maths::decibels_to_gain((level - 1) * contour_decibels);
}

// It rises on a convex curve, which is even in decibels.
double Shaper::sweep_at(Frames age) const {
  if (motion_.sweep_cents == 0 && motion_.sweep_cutoff_cents == 0) return 0;
  const double level = level_in_decibels(motion_.sweep, in_seconds(std::min(age, let_go_at_)), 48);
  return age <= let_go_at_
             ? level
             : std::max(0.0, level - in_seconds(age - let_go_at_) / std::max(1e-3F, motion_.sweep.release));
}

Shaper::Factors Shaper::at(Frames age) const {
  const double wobble = motion_.wobble.at(in_seconds(age));
  const double cents = (motion_.sweep_cents != 0 ? motion_.sweep_cents * sweep_at(age) : 0) +
                       motion_.wobble.cents * wobble +
                       motion_.vibrato.cents * motion_.vibrato.at(in_seconds(age));
  double gain = motion_.loudness ? loudness_at(age) : 1;
  if (motion_.wobble.decibels != 0) gain *= maths::decibels_to_gain(motion_.wobble.decibels * wobble);
  return {cents == 0 ? 1 : maths::cents_to_ratio(cents), static_cast<float>(gain)};
}

void Shaper::filter(dsp::Stereo audio, Frames age) {
  const double cents = motion_.sweep_cutoff_cents * sweep_at(age) +
                       motion_.wobble.cutoff_cents * motion_.wobble.at(in_seconds(age));
  if (std::exchange(tuned_cents_, cents) != cents) {
    left_.tune(std::clamp(motion_.cutoff_hertz * maths::cents_to_ratio(cents), 19.0, 19'800.0), rate_,
               motion_.resonance);
    right_.tune_like(left_);
  }
  for (int i = 0; i < dsp::period_frames; ++i) {
    audio.left[i] = static_cast<float>(left_.process(audio.left[i]).low);
    audio.right[i] = static_cast<float>(right_.process(audio.right[i]).low);
  }
  left_.forget_if_silent();
  right_.forget_if_silent();
}

}  // namespace crosstown::synth
