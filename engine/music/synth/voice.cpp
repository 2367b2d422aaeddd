#include "synth/voice.hpp"

#include <algorithm>
#include <numbers>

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

Voice::Voice(const score::Note& note, const Source& source, SampleRate rate)
    : id_(note.id),
      sample_(source.sample),
      stride_(source.stride),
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
  const PerPeriod speeds{static_cast<float>(backward_ ? -speed_.value() : speed_.value())};
  const PerPeriod swings{};
  dsp::Course course{.periods = 1};
  dsp::modulate(modulation(speeds, swings), course);
  now_ = {course.speed[1], course.left[1], course.right[1]};
  if (note.portamento.from_cents != 0) {
    speed_.move_to(speed_in_tune_ * maths::cents_to_ratio(note.cents), note.portamento.length);
  }
}

// A reversed note starts as far into its sound as it will play, so that it swells up to the attack as it
// ends.
dsp::Position Voice::start_position(const score::Note& note) const {
  const dsp::Position skipped = dsp::position_of(sample_->rate().frames(note.skip));
  const dsp::Position last = dsp::position_of(sample_->length() - Frames{1});
  if (sample_->loops()) return sample_->wrap(skipped, backward_);
  if (!backward_) return std::min(skipped, last);
  const dsp::Position played = note.length ? scaled(dsp::position_of(*note.length), speed_.value()) : last;
  return std::max(dsp::Position{}, std::min(played, last) - skipped);
}

void Voice::ramp(const score::Ramp& ramp) {
  speed_.move_to(speed_in_tune_ * maths::cents_to_ratio(ramp.cents), ramp.length);
  left_.move_to(left_gain(ramp.gain * left_share_, ramp.pan), ramp.length);
  right_.move_to(left_gain(ramp.gain * right_share_, -ramp.pan), ramp.length);
}

dsp::Modulation Voice::modulation(const PerPeriod& speeds, const PerPeriod& swings) const {
  return {.age = static_cast<std::uint32_t>(age_.count),
          .vibrato = vibrato_,
          .tremolo = tremolo_,
          .tremolo_swing = tremolo_swing_,
          .level = envelope_.level(),
          .rise = envelope_.rise(age_),
          .fall = envelope_.fall(age_),
          .left = left_.rest(),
          .right = right_.rest(),
          .speeds = speeds.data(),
          .vibrato_swings = swings.data()};
}

void Voice::modulate(std::span<const MixControls> periods, int frames, dsp::Course& course) {
  constexpr float settled = 1e-12F;
  PerPeriod speeds{};
  PerPeriod swings{};
  const double direction = backward_ ? -1 : 1;
  for (int period = 0; period < course.periods; ++period) {
    speed_.advance();
    speeds[period] = static_cast<float>(direction * speed_.value() * periods[period].bend);
    if (vibrato_swing_ > settled) vibrato_swing_ *= vibrato_keeps_;
    swings[period] = vibrato_swing_;
  }
  const auto move_on = [&](int steps) {
    age_ += Frames{frames * steps};
    left_.advance(steps);
    right_.advance(steps);
  };
  move_on(1);
  dsp::modulate(modulation(speeds, swings), course);
  move_on(course.periods - 1);
}

void Voice::travel(int frames, dsp::Course& course) {
  const auto half_time = static_cast<float>((dsp::position_of(Frames{frames}) / 2).count);
  const dsp::Sample::Span bounds = sample_->playable(backward_);
  dsp::Position here = position_;
  for (int period = 0; period < course.periods; ++period) {
    const dsp::Position step{
        static_cast<std::int32_t>((course.speed[period] + course.speed[period + 1]) * half_time)};
    // One frame of slack keeps the resampler's offsets positive whatever their rounding.
    const Frames first = dsp::frame_of(std::min(here, here + step)) - Frames{1};
    course.first[period] = static_cast<std::int32_t>(first.count);
    course.offset[period] = dsp::in_frames(here - dsp::position_of(first));
    here += step;
    if (here >= bounds.from && here < bounds.to) continue;
    here = sample_->wrap(here, backward_);
    if (sample_->loops()) continue;
    ended_ = true;
    course.periods = period + 1;
  }
  position_ = here;
}

void Voice::plan(std::span<const MixControls> periods, int frames, dsp::Course& course) {
  const Frames remaining = envelope_.end() - age_;
  ended_ = remaining <= Frames{frames * std::ssize(periods)};
  course.periods = static_cast<int>(
      ended_ ? std::max<std::int64_t>(1, (remaining.count + frames - 1) / frames) : std::ssize(periods));
  course.speed[0] = now_.speed;
  course.left[0] = now_.left;
  course.right[0] = now_.right;
  modulate(periods, frames, course);
  travel(frames, course);
  now_ = {course.speed[course.periods], course.left[course.periods], course.right[course.periods]};
}

void Voice::play(std::span<const MixControls> periods, std::optional<dsp::Stereo> bus) {
  dsp::Course course;
  const auto late = static_cast<int>(onset_.count % dsp::period_frames);
  if (age_ == Frames{})
    now_.speed = std::clamp<float>(now_.speed * static_cast<float>(periods.front().bend), -dsp::max_speed,
                                   dsp::max_speed);
  if (age_ == Frames{} && late > 0) {
    const int frames = dsp::period_frames - late;
    plan(periods.first(1), frames, course);
    if (bus) dsp::mix_segment(sample_->coefficients(), course.segment(0, frames), late, stride_, *bus);
    if (bus) bus = *bus + dsp::period_frames / static_cast<int>(stride_);
    periods = periods.subspan(1);
  }
  if (ended_ || periods.empty()) return;
  plan(periods, dsp::period_frames, course);
  if (bus) dsp::mix_course(sample_->coefficients(), course, stride_, *bus);
}

}  // namespace crosstown::synth
