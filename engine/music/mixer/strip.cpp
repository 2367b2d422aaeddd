#include "mixer/strip.hpp"

#include <algorithm>
#include <array>

namespace crosstown::mixer {

using dsp::period_frames;
using effects::Ramp;

void Strip::Fader::set(std::size_t knob, double value, Frames glide) {
  const double now = RampedEffect::value();
  curve_ = {now * now, value * value, {}, knob == at_equal_power ? glide : Frames{}};
  on_curve_ = {};
  if (curve_.length == Frames{}) RampedEffect::set(knob, value, glide);
}

bool Strip::Fader::follow_curve() {
  if (on_curve_ >= curve_.length) return false;
  RampedEffect::set(0, curve_.gain_at(on_curve_ += Frames{period_frames}), {period_frames});
  return true;
}

void Strip::Fader::process(Stereo audio, int frames) {
  int done = 0;
  for (; done < frames && follow_curve(); done += period_frames) apply(audio + done, period_frames);
  apply(audio + done, frames - done);
}

void Strip::Fader::skip(int frames) {
  for (; frames > 0 && follow_curve(); frames -= period_frames) RampedEffect::skip(period_frames);
  RampedEffect::skip(frames);
}

void Strip::Fader::apply(Stereo audio, int frames) {
  for_each_ramp(frames, [&](const Ramp& gain) {
    if (gain.stays_at(1)) return;
    std::array<float, period_frames> gains{};
    for (int i = 0; i < period_frames; ++i) gains[i] = gain[i];
    for (int at = gain.start; at < gain.start + gain.frames; at += period_frames)
      dsp::apply_gains(audio + at, gains.data(), audio + at, period_frames);
  });
}

void Strip::Send::process(Stereo audio, int frames) {
  for_each_ramp(frames, [&](const Ramp& level) {
    if (level.stays_at(0)) return;
    const Stereo source = audio + level.start;
    const Stereo onto = target->input(frames) + level.start;
    if (level.from == level.to) return dsp::add(source, onto, level.frames, level.to);
    for (int i = 0; i < level.frames; ++i) {
      onto.left[i] += source.left[i] * level[i];
      onto.right[i] += source.right[i] * level[i];
    }
  });
}

Stereo Strip::input(int frames) {
  if (!std::exchange(has_input_, true)) dsp::clear(buffer_.bus(), frames);
  return buffer_.bus();
}

void Strip::process(int frames, std::optional<Stereo> source) {
  if (!source && !has_input_ && std::ranges::none_of(chain, &Effect::has_tail)) return skip(frames);
  const Stereo audio = source ? *source : input(frames);
  has_input_ = false;
  for (Effect* effect : chain) effect->process(audio, frames);
  fader.process(audio, frames);
  if (peak_) peak_ = std::max(*peak_, dsp::peak_of(audio, frames));
  for (Send& send : sends) send.process(audio, frames);
}

void Strip::skip(int frames) {
  for (Effect* effect : chain) effect->skip(frames);
  fader.skip(frames);
  for (Send& send : sends) send.skip(frames);
}

void Insert::set(std::size_t knob, double value, Frames glide) {
  if (knob != presence) return effect_->set(knob, value, is_out_ ? Frames{} : glide);
  is_out_ &= value == 0;
  RampedEffect::set(knob, value, glide);
}

void Insert::process(Stereo audio, int frames) {
  for_each_ramp(frames, [&](const Ramp& share) {
    const Stereo dry = audio + share.start;
    is_out_ = share.to == 0;
    if (share.stays_at(0)) return effect_->skip(share.frames);
    if (share.stays_at(1)) return effect_->process(dry, share.frames);
    const Stereo wet = wet_.bus();
    dsp::clear(wet, period_frames);
    dsp::add(dry, wet, period_frames);
    effect_->process(wet, period_frames);
    for (int i = 0; i < period_frames; ++i) {
      dry.left[i] += (wet.left[i] - dry.left[i]) * share[i];
      dry.right[i] += (wet.right[i] - dry.right[i]) * share[i];
    }
  });
}

void Insert::skip(int frames) {
  for_each_ramp(frames, [&](const Ramp& share) { is_out_ = share.to == 0; });
  effect_->skip(frames);
}

}  // namespace crosstown::mixer
