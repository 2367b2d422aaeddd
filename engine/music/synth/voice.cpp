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

}  // namespace

bool ends_by_itself(const score::Note& note, const Source& source, SampleRate rate) {
  const auto& contour = source.motion.loudness;
  return source.is_one_shot ||
         (contour && (note.lets_go || rate.frames(seconds(contour->release * 60 /
                                                          instruments::contour_decibels)) >= note.fade_out));
}

// A start in the middle of a sound would click.
Voice::Voice(VoiceId id, const score::Note& note, const Source& source, SampleRate rate, dsp::VoiceBank* bank)
    : id_(id),
      sample_(source.sample),
      bank_(bank),
      stride_(source.stride),
      backward_(note.reverse),
      speed_in_tune_(source.speed),
      left_share_(source.left),
      right_share_(source.right),
      pan_(source.pan),
      note_{.cents = note.cents, .gain = note.gain, .pan = note.pan},
      speed_(speed_at(note.cents + note.portamento.from_cents)),
      left_(side_gain(true)),
      right_(side_gain(false)),
      envelope_(std::max(source.wait > Frames{} ? Frames{} : note.fade_in,
                         Frames{source.skip > Frames{} ? dsp::gentle_fade_frames : 0}),
                {}, {}),
      vibrato_(note.vibrato.hertz, rate),
      tremolo_(note.tremolo.hertz, rate),
      vibrato_swing_(static_cast<float>(note.vibrato.cents * std::numbers::ln2 / 1200)),
      vibrato_keeps_(kept_each_period(note.vibrato.settling, rate)),
      tremolo_swing_(static_cast<float>(note.tremolo.depth / 2)),
      is_one_shot_(source.is_one_shot),
      ends_by_itself_(ends_by_itself(note, source, rate)),
      fade_out_(note.fade_out),
      wait_(source.wait) {
  if (source.is_shaped())
    extras_.emplace(Extras{backward_ ? nullptr : source.unlooped,
                           source.loop,
                           dsp::LinearSlide(static_cast<float>(source.reverb)),
                           {source.motion, gain(), source.lead, scrambled(note.id.value), rate}});
  hold_for(note.length ? std::optional(*note.length - wait_) : std::nullopt);
  position_ = start_position(note, source.skip);
  dsp::Modulation opening = modulation();
  opening.steady_speed = static_cast<float>(backward_ ? -speed_.value() : speed_.value());
  dsp::Course course{.periods = 1};
  dsp::modulate(opening, course);
  if (extras_) extras_->shaper.shape(course, 0, {});
  now_ = {course.speed[1], course.left[1], course.right[1]};
  sample_->expect(position_, now_.speed);
  if (note.portamento.from_cents != 0) speed_.move_to(speed_at(note.cents), note.portamento.length);
}

float Voice::side_gain(bool is_left) const {
  return is_left ? left_gain(note_.gain * left_share_, note_.pan + pan_)
                 : left_gain(note_.gain * right_share_, -note_.pan - pan_);
}

// A reversed note starts as far into its sound as it will play, so that it swells up to the attack as it
// ends.
dsp::Position Voice::start_position(const score::Note& note, Frames skip) const {
  const dsp::Position skipped = dsp::position_of(sample_->rate().frames(note.skip) + skip);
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

// Where the layer's fade is the longer, the zone's envelope stays held under it.
void Voice::hold_for(std::optional<Frames> length) {
  if (is_one_shot_) return;
  if (length) length = std::max(*length, Frames{});
  if (!ends_by_itself_) envelope_.hold_until(length, fade_out_);
  if (extras_ && (ends_by_itself_ || !extras_->shaper.has_loudness())) extras_->shaper.let_go(length);
}

void Voice::let_go(std::optional<Frames> at) {
  drop_course();
  hold_for(at ? std::optional(*at - onset_) : std::nullopt);
}

void Voice::ramp(const score::Ramp& ramp) {
  drop_course();
  note_ = ramp;
  speed_.move_to(speed_at(ramp.cents), ramp.length);
  left_.move_to(side_gain(true), ramp.length);
  right_.move_to(side_gain(false), ramp.length);
}

// A voice that began with no shaper takes only the pitch, the level and the place.
void Voice::reshape(const Source& source, Frames glide) {
  drop_course();
  if (std::exchange(speed_in_tune_, source.speed) != source.speed)
    speed_.move_to(speed_at(note_.cents), std::max(glide, speed_.time_left()));
  std::tie(left_share_, right_share_, pan_) = std::tie(source.left, source.right, source.pan);
  left_.move_to(side_gain(true), glide);
  right_.move_to(side_gain(false), glide);
  const bool has_left_loop = source.unlooped != nullptr && !sample_->loops();
  sample_ = has_left_loop ? source.unlooped : source.sample;
  if (!extras_) return;
  if (extras_->unlooped != nullptr) extras_->unlooped = source.unlooped;
  extras_->shaper.change(source.motion, gain(), glide);
  extras_->reverb.move_to(static_cast<float>(source.reverb), glide);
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

void Voice::plan(std::span<const Bent> periods, int frames, dsp::Course& course, Shaper::Filters filters) {
  const Frames remaining =
      (extras_ ? std::min(envelope_.end(), extras_->shaper.end()) : envelope_.end()) - age_;
  ended_ = remaining <= Frames{frames * std::ssize(periods)};
  course.periods = static_cast<int>(
      ended_ ? std::max<std::int64_t>(1, (remaining.count + frames - 1) / frames) : std::ssize(periods));
  course.speed[0] = now_.speed;
  course.left[0] = now_.left;
  course.right[0] = now_.right;
  modulate(periods, frames, course);
  if (extras_) extras_->shaper.shape(course, frames, filters);
  travel(frames, course);
  now_ = {course.speed[course.periods], course.left[course.periods], course.right[course.periods]};
}

int Voice::wait_through(std::span<const Bent> periods) {
  const std::int64_t idle = std::min<std::int64_t>(wait_.count / dsp::period_frames, std::ssize(periods));
  wait_ -= Frames{idle * dsp::period_frames};
  return static_cast<int>(idle);
}

void Voice::play(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus) {
  const int idle = wait_ > Frames{} ? wait_through(periods) : 0;
  if (ended_ || idle == std::ssize(periods)) return;
  if (bank_ != nullptr) play_shaped(periods, idle, bus.has_value());
  else if (age_ == Frames{}) play_onset(periods.subspan(idle), later(bus, idle));
  else play_course(periods, bus);
}

std::optional<dsp::Stereo> Voice::later(const std::optional<dsp::Stereo>& bus, std::int64_t periods) const {
  return bus ? std::optional(*bus + periods * dsp::period_frames / static_cast<int>(stride_)) : std::nullopt;
}

int Voice::periods_at_once(int most) {
  if (extras_->unlooped == nullptr) return most;
  extras_->unlooped->expect(place_out_of_loop(), now_.speed);
  const Frames held = extras_->shaper.let_go_at() - age_;
  if (held > Frames{})
    return static_cast<int>(std::min<std::int64_t>(most, 1 + (held.count - 1) / dsp::period_frames));
  position_ = place_out_of_loop();
  sample_ = std::exchange(extras_->unlooped, nullptr);
  return most;
}

void Voice::resample(int late, float* samples) const {
  sample_->for_each_run(course_, {0, course_.periods},
                        [&](const float* coefficients, const dsp::Course& course, dsp::Periods run) {
                          float* const part = samples + std::ptrdiff_t{run.first} * dsp::period_frames;
                          if (coefficients == nullptr)
                            std::fill_n(part, (run.end - run.first) * dsp::period_frames, 0.0F);
                          else if (late == 0) dsp::resample_course(coefficients, course, run, part);
                          else
                            dsp::resample_segment(coefficients, course.segment(0, dsp::period_frames - late),
                                                  late, part);
                        });
}

// The filters come before the gains, so that they run once for both sides.
void Voice::play_shaped(std::span<const Bent> periods, int first, bool is_heard) {
  dsp::VoiceBank* const bank = is_heard ? bank_ : nullptr;
  dsp::VoiceBank::Lane* const lane = is_heard ? &bank->add_lane() : nullptr;
  int done = first;
  for (; done < std::ssize(periods) && !ended_; done += course_.periods) {
    const int late = age_ == Frames{} ? begin(periods[done]) : 0;
    const int frames = dsp::period_frames - late;
    const int count = periods_at_once(late > 0 ? 1 : static_cast<int>(periods.size()) - done);
    plan(periods.subspan(done, count), frames, course_, {bank, done});
    played_ = course_.periods;
    for (int period = 0; period < course_.periods; ++period) {
      if (is_heard) lane->reverb[done + period] = extras_->reverb.value();
      extras_->reverb.advance();
    }
    if (!is_heard) continue;
    std::copy_n(course_.left.begin(), course_.periods + 1, &lane->left[done]);
    std::copy_n(course_.right.begin(), course_.periods + 1, &lane->right[done]);
    resample(late, bank->samples(done));
    if (late == 0) continue;
    // The ramps of its gains are drawn back to the start of the period.
    const dsp::Segment onset = course_.segment(0, frames);

    lane->left[done] -= static_cast<float>(late) * onset.left_slope;
    lane->right[done] -= static_cast<float>(late) * onset.right_slope;
  }
  if (!is_heard) return;
  lane->periods = {first, done};
  extras_->shaper.join(*lane);
}

// The loop is written out past its end, so the place in it is brought back within its first lap.
dsp::Position Voice::place_out_of_loop() const {
  const auto [start, end] = extras_->loop;
  dsp::Position place = position_;
  while (place >= dsp::position_of(end)) place -= dsp::position_of(end - start);
  return place;
}

int Voice::begin(Bent period) {
  now_.speed =
      std::clamp<float>(now_.speed * static_cast<float>(period.bend), -dsp::max_speed, dsp::max_speed);
  return static_cast<int>(onset_.count % dsp::period_frames);
}

void Voice::play_onset(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus) {
  const int late = begin(periods.front());
  if (late == 0) return play_course(periods, bus);
  const int frames = dsp::period_frames - late;
  dsp::Course course;
  plan(periods.first(1), frames, course);
  const auto mix = [&](const float* coefficients, const dsp::Course& within, dsp::Periods /*run*/) {
    if (coefficients != nullptr)
      dsp::mix_segment(coefficients, within.segment(0, frames), late, stride_, *bus);
  };
  if (bus) sample_->for_each_run(course, {0, 1}, mix);
  play_course(periods.subspan(1), later(bus, 1));
}

// Planning a whole tile costs little more than planning a game's short block, so a voice plans as if nothing
// would disturb it. The samples are the same however the periods are cut.
void Voice::play_course(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus) {
  const bool is_disturbed = std::ranges::any_of(periods, is_bent);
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
    const auto mix = [&](const float* coefficients, const dsp::Course& course, dsp::Periods run) {
      if (coefficients != nullptr)
        dsp::mix_course(coefficients, course, run, stride_,
                        *later(bus, static_cast<std::int64_t>(done) + run.first - played_));
    };
    if (bus) sample_->for_each_run(course_, {played_, played_ + count}, mix);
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
