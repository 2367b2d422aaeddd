#include "synth/voice.hpp"

#include <algorithm>
#include <numbers>

namespace crosstown::synth {
namespace {

constexpr float settled_swing = 1e-12F;
constexpr std::array<Bent, dsp::periods_per_tile> undisturbed{};

bool is_bent(const Bent& controls) { return controls.bend != 1; }

/// Equal power: a sound keeps its loudness as it crosses. The right side is the mirror of the left.
float left_gain(double gain, double pan) {
  return static_cast<float>(gain * maths::cos((std::clamp(pan, -1.0, 1.0) + 1) * std::numbers::pi / 4));
}

float kept_each_period(Micros settling, SampleRate rate) {
  return settling == Micros{}
             ? 1
             : static_cast<float>(maths::exp(-ratio(Frames{dsp::period_frames}, rate.frames(settling))));
}

/// The longer of the zone's release and the layer's fade ends the note, unless the layer has left that to the
/// zone.
bool ends_by_itself(const score::Note& note, const Source& source, SampleRate rate) {
  const auto& contour = source.motion.loudness;
  return source.is_one_shot ||
         (contour && (note.lets_go || rate.frames(seconds(contour->release * 60 /
                                                          instruments::contour_decibels)) >= note.fade_out));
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
      left_(left_gain(note.gain * left_share_, note.pan + source.pan)),
      right_(left_gain(note.gain * right_share_, -note.pan - source.pan)),
      envelope_(source.wait > Frames{} ? Frames{} : note.fade_in,
                ends_by_itself(note, source, rate) ? std::nullopt : note.length, note.fade_out),
      vibrato_(note.vibrato.hertz, rate),
      tremolo_(note.tremolo.hertz, rate),
      vibrato_swing_(static_cast<float>(note.vibrato.cents * std::numbers::ln2 / 1200)),
      vibrato_keeps_(kept_each_period(note.vibrato.settling, rate)),
      tremolo_swing_(static_cast<float>(note.tremolo.depth / 2)),
      pan_(source.pan),
      wait_(source.wait) {
  position_ = start_position(note);
  dsp::Modulation opening = modulation();
  opening.steady_speed = static_cast<float>(backward_ ? -speed_.value() : speed_.value());
  dsp::Course course{.periods = 1};
  dsp::modulate(opening, course);
  now_ = {course.speed[1], course.left[1], course.right[1]};
  if (!source.motion.is_still() || source.unlooped != nullptr) {
    Shaper& shaper =
        extras_.emplace(Extras{{source.motion, rate}, backward_ ? nullptr : source.unlooped, source.loop})
            .shaper;
    if (note.length && !source.is_one_shot && (ends_by_itself(note, source, rate) || !source.motion.loudness))
      shaper.let_go(std::max(Frames{}, *note.length - wait_));
    const Shaper::Factors first = shaper.at({});
    now_ = {std::clamp<float>(now_.speed * static_cast<float>(first.speed), -dsp::max_speed, dsp::max_speed),
            now_.left * first.gain, now_.right * first.gain};
  }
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

void Voice::start(Frames onset) {
  constexpr Frames period{dsp::period_frames};
  onset_ = onset + wait_;
  wait_ = period * (onset_ / period - onset / period);
}

// A voice that is still waiting never starts.
void Voice::release(Frames at, Frames fade) {
  drop_course();
  if (at < onset_) ended_ = true;
  if (at >= onset_) envelope_.release(at - onset_, fade);
}

void Voice::ramp(const score::Ramp& ramp) {
  drop_course();
  speed_.move_to(speed_in_tune_ * maths::cents_to_ratio(ramp.cents), ramp.length);
  left_.move_to(left_gain(ramp.gain * left_share_, ramp.pan + pan_), ramp.length);
  right_.move_to(left_gain(ramp.gain * right_share_, -ramp.pan - pan_), ramp.length);
}

dsp::Modulation Voice::modulation() const {
  return {.age = static_cast<std::uint32_t>(age_.count),
          .vibrato = vibrato_,
          .tremolo = tremolo_,
          .tremolo_swing = tremolo_swing_,
          .level = envelope_.level(),
          .rise = envelope_.rise(age_),
          .fall = envelope_.fall(age_),
          .left = left_.rest(),
          .right = right_.rest()};
}

void Voice::modulate(std::span<const Bent> periods, int frames, dsp::Course& course) {
  const auto move_on = [&](int steps) {
    age_ += Frames{frames * steps};
    left_.advance(steps);
    right_.advance(steps);
  };
  move_on(1);
  dsp::Modulation voice = modulation();
  move_on(course.periods - 1);
  if (speed_.is_moving() || (vibrato_keeps_ != 1 && vibrato_swing_ > settled_swing) ||
      std::ranges::any_of(periods, is_bent))
    return modulate_moving(periods, voice, course);
  voice.steady_speed = static_cast<float>(backward_ ? -speed_.value() : speed_.value());
  voice.steady_swing = vibrato_swing_;
  dsp::modulate(voice, course);
}

void Voice::modulate_moving(std::span<const Bent> periods, dsp::Modulation voice, dsp::Course& course) {
  std::array<float, dsp::periods_per_tile> speeds{};
  std::array<float, dsp::periods_per_tile> swings{};
  const double direction = backward_ ? -1 : 1;
  for (int period = 0; period < course.periods; ++period) {
    speed_.advance();
    speeds[period] = static_cast<float>(direction * speed_.value() * periods[period].bend);
    if (vibrato_swing_ > settled_swing) vibrato_swing_ *= vibrato_keeps_;
    swings[period] = vibrato_swing_;
  }
  voice.speeds = speeds.data();
  voice.vibrato_swings = swings.data();
  dsp::modulate(voice, course);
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

void Voice::plan(std::span<const Bent> periods, int frames, dsp::Course& course) {
  const Frames remaining =
      (extras_ ? std::min(envelope_.end(), extras_->shaper.end()) : envelope_.end()) - age_;
  ended_ = remaining <= Frames{frames * std::ssize(periods)};
  course.periods = static_cast<int>(
      ended_ ? std::max<std::int64_t>(1, (remaining.count + frames - 1) / frames) : std::ssize(periods));
  course.speed[0] = now_.speed;
  course.left[0] = now_.left;
  course.right[0] = now_.right;
  modulate(periods, frames, course);
  for (int edge = 1; extras_ && edge <= course.periods; ++edge) {
    const Shaper::Factors controls = extras_->shaper.at(age_ - Frames{frames * (course.periods - edge)});
    course.speed[edge] = std::clamp<float>(course.speed[edge] * static_cast<float>(controls.speed),
                                           -dsp::max_speed, dsp::max_speed);
    course.left[edge] *= controls.gain;
    course.right[edge] *= controls.gain;
  }
  travel(frames, course);
  now_ = {course.speed[course.periods], course.left[course.periods], course.right[course.periods]};
}

void Voice::play(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus) {
  if (wait_ > Frames{} || ended_) return play_after_wait(periods, bus);
  if (extras_ && (extras_->shaper.filters() || extras_->unlooped != nullptr)) play_shaped(periods, bus);
  else play_sounding(periods, bus);
}

void Voice::play_after_wait(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus) {
  const std::int64_t idle = std::min<std::int64_t>(wait_.count / dsp::period_frames, std::ssize(periods));
  wait_ -= Frames{idle * dsp::period_frames};
  if (idle < std::ssize(periods) && !ended_) play(periods.subspan(idle), later(bus, idle));
}

std::optional<dsp::Stereo> Voice::later(const std::optional<dsp::Stereo>& bus, std::int64_t periods) const {
  return bus ? std::optional(*bus + periods * dsp::period_frames / static_cast<int>(stride_)) : std::nullopt;
}

// A period at a time, since a loop may be left, and the filter may move, at any of them.
void Voice::play_shaped(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus) {
  for (std::size_t period = 0; period < periods.size() && !ended_; ++period) {
    if (extras_->unlooped != nullptr && extras_->shaper.is_let_go(age_)) leave_loop();
    const auto onto = later(bus, static_cast<std::int64_t>(period));
    if (!bus || !extras_->shaper.filters()) {
      play_sounding(periods.subspan(period, 1), onto);
      continue;
    }
    alignas(64) std::array<float, 2 * dsp::period_frames> samples{};
    const dsp::Stereo alone{samples.data(), &samples[dsp::period_frames]};
    play_sounding(periods.subspan(period, 1), alone);
    extras_->shaper.filter(alone, age_);
    dsp::add(alone, *onto, dsp::period_frames);
  }
}

// The loop is written out past its end, so the place in it is brought back within its first lap.
void Voice::leave_loop() {
  const auto [start, end] = extras_->loop;
  while (position_ >= dsp::position_of(end)) position_ -= dsp::position_of(end - start);
  sample_ = std::exchange(extras_->unlooped, nullptr);
}

void Voice::play_sounding(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus) {
  age_ == Frames{} ? play_onset(periods, bus) : play_course(periods, bus);
}

void Voice::play_onset(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus) {
  const auto late = static_cast<int>(onset_.count % dsp::period_frames);
  now_.speed = std::clamp<float>(now_.speed * static_cast<float>(periods.front().bend), -dsp::max_speed,
                                 dsp::max_speed);
  if (late == 0) return play_course(periods, bus);
  const int frames = dsp::period_frames - late;
  dsp::Course course;
  plan(periods.first(1), frames, course);
  if (bus) dsp::mix_segment(sample_->coefficients(), course.segment(0, frames), late, stride_, *bus);
  play_course(periods.subspan(1), later(bus, 1));
}

// Planning a whole tile costs little more than planning a game's short block, so a voice plans as if nothing
// would disturb it. The samples are the same however the periods are cut.
void Voice::play_course(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus) {
  const bool is_disturbed = extras_ || std::ranges::any_of(periods, is_bent);
  if (is_disturbed) drop_course();
  for (std::size_t done = 0; done < periods.size() && !ended_;) {
    if (played_ == course_.periods) {
      before_course_ = progress();
      plan(is_disturbed || periods.size() == undisturbed.size() ? periods.subspan(done) : undisturbed,
           dsp::period_frames, course_);
      ends_with_course_ = ended_;
      played_ = 0;
    }
    const int count = std::min(course_.periods - played_, static_cast<int>(periods.size() - done));
    if (bus)
      dsp::mix_course(sample_->coefficients(), course_, {played_, played_ + count}, stride_,
                      *later(bus, static_cast<std::int64_t>(done)));
    played_ += count;
    done += count;
    ended_ = ends_with_course_ && played_ == course_.periods;
  }
}

void Voice::drop_course() {
  if (played_ == course_.periods) return;
  progress() = *before_course_;
  plan(std::span(undisturbed).first(played_), dsp::period_frames, course_);
}

}  // namespace crosstown::synth
