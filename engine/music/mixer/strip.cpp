#include "mixer/strip.hpp"

#include <algorithm>
#include <array>

namespace crosstown::mixer {

using dsp::period_frames;
using effects::Ramp;

void Fader::set(std::size_t knob, double value, Frames glide) {
  const double now = RampedEffect::value();
  curve_ = {now * now, value * value, {}, knob == at_equal_power ? glide : Frames{}};
  on_curve_ = {};
  if (curve_.length == Frames{}) RampedEffect::set(knob, value, glide);
}

bool Fader::follow_curve() {
  if (on_curve_ >= curve_.length) return false;
  RampedEffect::set(0, curve_.gain_at(on_curve_ += Frames{period_frames}), {period_frames});
  return true;
}

void Fader::process(Stereo audio, int frames) {
  int done = 0;
  for (; done < frames && follow_curve(); done += period_frames) apply(audio + done, period_frames);
  apply(audio + done, frames - done);
}

void Fader::skip(int frames) {
  for (; frames > 0 && follow_curve(); frames -= period_frames) RampedEffect::skip(period_frames);
  RampedEffect::skip(frames);
}

void Fader::apply(Stereo audio, int frames) {
  for_each_ramp(frames, [&](const Ramp& gain) {
    if (gain.stays_at(1)) return;
    std::array<float, period_frames> gains{};
    for (int i = 0; i < period_frames; ++i) gains[i] = gain[i];
    for (int at = gain.start; at < gain.start + gain.frames; at += period_frames)
      dsp::apply_gains(audio + at, gains.data(), audio + at, period_frames);
  });
}

void Send::process(Stereo audio, int frames) {
  for_each_ramp(frames, [&](const Ramp& level) {
    if (level.stays_at(0)) return;
    const Stereo source = audio + level.start;
    const Stereo onto = target_->open(frames) + level.start;
    if (level.from == level.to) return dsp::add(source, onto, level.frames, level.to);
    for (int i = 0; i < level.frames; ++i) {
      onto.left[i] += source.left[i] * level[i];
      onto.right[i] += source.right[i] * level[i];
    }
  });
}

void Strip::run(int frames, bool is_audible) {
  const std::optional<Stereo> source = std::exchange(source_, {});
  if (!is_audible || (!source && !input.sum() && std::ranges::none_of(chain, &Effect::has_tail))) {
    for (Effect* effect : chain) effect->skip(frames);
    return;
  }
  output_ = source ? *source : input.open(frames);
  for (Effect* effect : chain) effect->process(output_, frames);
  if (peak_) peak_ = std::max(*peak_, dsp::peak_of(output_, frames));
}

Meter Strip::take_meter() {
  if (name_.empty()) return {};
  Meter meter{name_, std::exchange(peak_, 0).value_or(0)};
  for (Effect* effect : chain) meter.reduction += effect->take_reduction();
  return meter;
}

void Insert::set(std::size_t knob, double value, Frames glide) {
  if (knob != presence) return effect_->set(knob, value, is_out() ? Frames{} : glide);
  if (is_out() && value > 0) {
    effect_->reset();
    intake_ = dsp::LinearSlide(0);
    effects::glide_to(intake_, 1, glide / 5);
  }
  RampedEffect::set(knob, value, glide);
}

void Insert::process(Stereo audio, int frames) {
  if (is_out()) return;
  const bool is_whole = stays_at(1);
  if (!is_whole) dsp::copy(audio, dry_, frames);
  for (int at = 0; at < frames && intake_.is_moving(); at += period_frames) {
    const float from = intake_.value();
    intake_.advance();
    dsp::apply_ramp(audio + at, from, intake_.value());
  }
  effect_->process(audio, frames);
  for_each_ramp(frames, [&](const Ramp& share) {
    const Stereo dry = dry_ + share.start;
    const Stereo wet = audio + share.start;
    if (share.stays_at(0)) return dsp::copy(dry, wet, share.frames);
    for (int at = 0; !share.stays_at(1) && at < share.frames; at += period_frames)
      dsp::blend_from(dry + at, wet + at, share.from, share.to);
  });
}

void Insert::skip(int frames) {
  if (is_out()) return;
  RampedEffect::skip(frames);
  intake_.advance(frames / period_frames);
  effect_->skip(frames);
}

double Insert::take_reduction() {
  const double decibels = effect_->take_reduction();
  if (decibels == 0 || stays_at(1)) return decibels;
  return maths::gain_to_decibels(1 / maths::blend(1, maths::decibels_to_gain(-decibels), value()));
}

}  // namespace crosstown::mixer
