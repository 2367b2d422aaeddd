#include "synth/voice.hpp"

#include <array>

#include "dsp/resampler.hpp"

namespace crosstown::synth {
namespace {

/// Equal power: a sound keeps its loudness as it crosses. The right side is the mirror of the left.
float left_gain(double gain, double pan) {
  return static_cast<float>(gain * maths::cos((pan + 1) * std::numbers::pi / 4));
}

float kept_each_period(Micros settling, SampleRate rate) {
  return settling == Micros{}
             ? 1
             : static_cast<float>(maths::exp(-ratio(Frames{dsp::period_frames}, rate.frames(settling))));
}

}  // namespace

Voice::Voice(const score::Note& note, Frames onset, const Source& source, SampleRate rate)
    : id_(note.id),
      sample_(source.sample),
      onset_(onset),
      backward_(note.reverse),
      speed_in_tune_(source.speed),
      left_share_(source.left),
      right_share_(source.right),
      speed_(speed_in_tune_ * maths::cents_to_ratio(note.cents + note.portamento.from_cents)),
      left_(left_gain(note.gain * left_share_, note.pan)),
      right_(left_gain(note.gain * right_share_, -note.pan)),
      envelope_(note.fade_in, note.length, note.fade_out),
      vibrato_(note.vibrato.hertz, rate),
      tremolo_(note.tremolo.hertz, rate),
      vibrato_swing_(static_cast<float>(note.vibrato.cents * std::numbers::ln2 / 1200)),
      vibrato_keeps_(kept_each_period(note.vibrato.settling, rate)),
      tremolo_swing_(static_cast<float>(note.tremolo.depth / 2)) {
  position_ = start_position(note);
  now_ = controls(1);
  if (note.portamento.from_cents != 0) {
    speed_.move_to(speed_in_tune_ * maths::cents_to_ratio(note.cents), note.portamento.length);
  }
}

// A reversed note starts as far into its sound as it will play, so that it swells up to the attack as it
// ends.
double Voice::start_position(const score::Note& note) const {
  const auto skipped = static_cast<double>(sample_->rate().frames(note.skip).count);
  const auto last = static_cast<double>(sample_->length().count - 1);
  if (sample_->loops()) return sample_->wrap(skipped, backward_);
  if (!backward_) return std::min(skipped, last);
  const double played = note.length ? static_cast<double>(note.length->count) * speed_.value() : last;
  return std::max(0.0, std::min(played, last) - skipped);
}

void Voice::ramp(const score::Ramp& ramp) {
  speed_.move_to(speed_in_tune_ * maths::cents_to_ratio(ramp.cents), ramp.length);
  left_.move_to(left_gain(ramp.gain * left_share_, ramp.pan), ramp.length);
  right_.move_to(left_gain(ramp.gain * right_share_, -ramp.pan), ramp.length);
}

[[gnu::always_inline]] inline Voice::Controls Voice::controls(double mix_bend) const {
  const float swing = vibrato_swing_ * vibrato_.at(age_);
  const float bend = 1 + swing * (1 + swing * 0.5F);  // exp(swing), within 0.1 cent up to a semitone.
  const float level = envelope_.at(age_) * (1 - tremolo_swing_ * (1 - tremolo_.at(age_)));
  const double speed = std::min<double>(speed_.value() * mix_bend * bend, dsp::max_speed);
  return {backward_ ? -speed : speed, level * left_.value(), level * right_.value()};
}

[[gnu::always_inline]] inline dsp::Segment Voice::advance(int frames, double mix_bend) {
  age_ += Frames{frames};
  vibrato_swing_ *= vibrato_keeps_;
  speed_.advance();
  left_.advance();
  right_.advance();
  const Controls from = std::exchange(now_, controls(mix_bend));
  const double travel = (from.speed + now_.speed) * 0.5 * frames;
  // One frame of slack keeps the resampler's offsets positive whatever their rounding.
  const std::int32_t first = static_cast<std::int32_t>(backward_ ? position_ + travel : position_) - 1;
  const float per_frame = 1 / static_cast<float>(frames);
  const dsp::Segment segment{.first = first,
                             .offset = static_cast<float>(position_ - first),
                             .speed = static_cast<float>(from.speed),
                             .curve = static_cast<float>(now_.speed - from.speed) * (0.5F * per_frame),
                             .left_gain = from.left,
                             .left_slope = (now_.left - from.left) * per_frame,
                             .right_gain = from.right,
                             .right_slope = (now_.right - from.right) * per_frame};
  position_ = sample_->wrap(position_ + travel, backward_);
  ended_ = envelope_.has_ended(age_) || sample_->has_run_out(position_, backward_);
  return segment;
}

void Voice::play(std::span<const MixControls> periods, std::optional<dsp::Stereo> bus) {
  const auto late = static_cast<int>(onset_.count % dsp::period_frames);
  if (age_ == Frames{}) now_.speed *= periods.front().bend;
  if (age_ == Frames{} && late > 0) {
    const int frames = dsp::period_frames - late;
    const dsp::Segment segment = advance(frames, periods.front().bend);
    if (bus) dsp::mix_frames(sample_->coefficients(), segment, frames, *bus + late);
    if (bus) bus = *bus + dsp::period_frames;
    periods = periods.subspan(1);
  }
  std::array<dsp::Segment, periods_per_tile> segments;
  std::size_t count = 0;
  for (; count < periods.size() && !ended_; ++count)
    segments[count] = advance(dsp::period_frames, periods[count].bend);
  if (bus) dsp::mix_periods(sample_->coefficients(), std::span(segments).first(count), *bus);
}

}  // namespace crosstown::synth
