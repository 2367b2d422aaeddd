#include "synth/channel.hpp"

#include <algorithm>

namespace crosstown::synth {

namespace {

using dsp::period_frames;

float level_of(Share part) { return static_cast<float>(as_fraction(part)); }

float between(float from, float to, int frame) {
  return from + (to - from) * static_cast<float>(frame) / period_frames;
}

void send_period(dsp::Stereo audio, dsp::Stereo onto, float from, float to) {
  if (from == to) return to == 0 ? void() : dsp::add(audio, onto, period_frames, to);
  for (int i = 0; i < period_frames; ++i) {
    onto.left[i] += audio.left[i] * between(from, to, i);
    onto.right[i] += audio.right[i] * between(from, to, i);
  }
}

void widen_period(dsp::Stereo audio, float from, float to) {
  for (int i = 0; (from != 1 || to != 1) && i < period_frames; ++i) {
    const float more_side = (audio.left[i] - audio.right[i]) / 2 * (between(from, to, i) - 1);
    audio.left[i] += more_side;
    audio.right[i] -= more_side;
  }
}

void fade_period(dsp::Stereo audio, float from, float to) {
  if (from == 1 && to == 1) return;
  std::array<float, period_frames> gains{};
  gains.fill(to);
  for (int i = 0; from != to && i < period_frames; ++i) gains[i] = between(from, to, i);
  dsp::apply_gains(audio, gains.data(), audio, period_frames);
}

}  // namespace

Channel::Channel(const score::BusLevels& opening, SampleRate rate)
    : opening_gain_(opening.gain),
      fader_(opening.mute ? 0 : 1),
      width_(static_cast<float>(opening.width)),
      echo_(level_of(opening.echo)),
      reverb_(level_of(opening.reverb)),
      resonance_(level_of(opening.resonance)),
      low_hertz_(opening.low_pass),
      high_hertz_(opening.high_pass),
      low_pass_(&dsp::Filter::Outputs::low, rate),
      high_pass_(&dsp::Filter::Outputs::high, rate) {}

void Channel::move_to(const score::BusLevels& levels, Frames length) {
  fader_.move_to(levels.mute ? 0 : static_cast<float>(maths::decibels_to_gain(levels.gain - opening_gain_)),
                 length);
  width_.move_to(static_cast<float>(levels.width), length);
  echo_.move_to(level_of(levels.echo), length);
  reverb_.move_to(level_of(levels.reverb), length);
  resonance_.move_to(level_of(levels.resonance), length);
  low_hertz_.move_to(levels.low_pass, length);
  high_hertz_.move_to(levels.high_pass, length);
  if (length == Frames{}) advance();
}

// The slides all start and end together.
bool Channel::is_plain() const {
  constexpr score::BusLevels open;
  return !fader_.is_moving() && low_hertz_.value() == open.low_pass &&
         high_hertz_.value() == open.high_pass && low_pass_.is_open() && high_pass_.is_open();
}

void Channel::advance() {
  for (dsp::LinearSlide* slide : {&fader_, &width_, &echo_, &reverb_, &resonance_}) slide->advance();
  low_hertz_.advance();
  high_hertz_.advance();
}

void Channel::pass(int frames) {
  for (; frames > 0 && fader_.is_moving(); frames -= period_frames) advance();
}

void Channel::mix(std::optional<dsp::Stereo> audio, int start, int frames, const Outputs& outputs,
                  dsp::Stereo scratch) {
  if (is_plain() && !audio) return;
  if (is_plain() && fader_.value() == 1 && width_.value() == 1) {
    dsp::add(*audio + start, outputs.mix + start, frames);
    if (outputs.stem) dsp::add(*audio + start, *outputs.stem + start, frames);
    if (echo_.value() > 0) dsp::add(*audio + start, outputs.echo + start, frames, echo_.value());
    if (reverb_.value() > 0) dsp::add(*audio + start, outputs.reverb + start, frames, reverb_.value());
    return;
  }
  for (int at = start; at < start + frames; at += period_frames) {
    dsp::clear(scratch, period_frames);
    if (audio) dsp::add(*audio + at, scratch, period_frames);
    mix_period(scratch, at, outputs);
  }
}

void Channel::mix_period(dsp::Stereo audio, int at, const Outputs& outputs) {
  constexpr double most_ringing = 7;
  const auto [fader, width, echo, reverb] =
      std::array{fader_.value(), width_.value(), echo_.value(), reverb_.value()};
  advance();
  dsp::FadingFilter::Setting low = dsp::FadingFilter::low_pass_at(low_hertz_.value());
  low.resonance += most_ringing * resonance_.value() * resonance_.value();
  low_pass_.process(audio, low);
  high_pass_.process(audio, dsp::FadingFilter::high_pass_at(high_hertz_.value()));
  widen_period(audio, width, width_.value());
  fade_period(audio, fader, fader_.value());

  dsp::add(audio, outputs.mix + at, period_frames);
  if (outputs.stem) dsp::add(audio, *outputs.stem + at, period_frames);
  send_period(audio, outputs.echo + at, echo, echo_.value());
  send_period(audio, outputs.reverb + at, reverb, reverb_.value());
}

}  // namespace crosstown::synth
