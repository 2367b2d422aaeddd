// One sounding note. It works out its modulation once a control period, and the resampler ramps between.
#pragma once

#include <span>
#include <tuple>

#include "dsp/bus.hpp"
#include "dsp/modulation.hpp"
#include "dsp/resampler.hpp"
#include "score/cue.hpp"
#include "synth/sampler.hpp"
#include "synth/shaper.hpp"

namespace crosstown::synth {

/// At the end of one control period.
struct Bent {
  /// A factor on the speed of every voice.
  double bend = 1;
};

/// The longer of the zone's release and the layer's fade ends the note, unless the layer has left that to the
/// zone.
bool ends_by_itself(const score::Note& note, const Source& source, SampleRate rate);

class Voice {
 public:
  /// `bank` is that of its rack. It is null unless the source is shaped.
  Voice(VoiceId id, const score::Note& note, const Source& source, SampleRate rate, dsp::VoiceBank* bank);

  VoiceId id() const { return id_; }
  bool has_ended() const { return ended_; }
  dsp::Stride stride() const { return stride_; }
  void start(Frames onset);
  /// It is one of these `voices` until it retires, and then plays no more.
  void count_among(std::atomic<int>& voices) { ++*(counted_in_ = &voices); }
  void retire() const {
    if (counted_in_ != nullptr) --*counted_in_;
  }

  /// Fades it, unless it would be silent sooner anyway.
  void release(Frames at, Frames fade);
  /// Moves the end of its note, which has not come yet. Empty holds it.
  void let_go(std::optional<Frames> at);
  void ramp(const score::Ramp& ramp);
  /// To what a controller has made of the same zone.
  void reshape(const Source& source, Frames glide);

  /// Null unless it is shaped.
  dsp::VoiceBank* bank() const { return bank_; }
  bool is_filtered() const { return bank_ != nullptr && extras_->shaper.filters(); }
  /// Adds up to a tile of periods to the bus, or if it is shaped, to a lane of its bank. With no bus it only
  /// moves on. The first call's first period holds the onset.
  void play(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus);

 private:
  /// The modulated values at one instant.
  struct Levels {
    float speed = 0;
    float left = 0;
    float right = 0;
  };

  /// What only some zones need.
  struct Extras {
    const dsp::Sample* unlooped;
    dsp::Loop loop;
    dsp::LinearSlide reverb;
    Shaper shaper;
  };

  void hold_for(std::optional<Frames> length);
  double speed_at(double cents) const { return speed_in_tune_ * maths::cents_to_ratio(cents); }
  float side_gain(bool is_left) const;
  double gain() const { return note_.gain * std::max(left_share_, right_share_); }
  /// Passes over those in which it has not begun, and returns how many they are.
  int wait_through(std::span<const Bent> periods);
  void play_shaped(std::span<const Bent> periods, int first, bool is_heard);
  /// The course that has just been planned. It may start `late` into its first period.
  void resample(int late, float* samples) const;
  /// Up to where it leaves its loop.
  int periods_at_once(int most);
  std::optional<dsp::Stereo> later(const std::optional<dsp::Stereo>& bus, std::int64_t periods) const;
  /// Returns how far into its first period it starts.
  int begin(Bent period);
  void play_onset(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus);
  void play_course(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus);
  /// Forgets what has been planned past the last period that was played.
  void drop_course();
  dsp::Position place_out_of_loop() const;
  dsp::Position start_position(const score::Note& note, Frames skip) const;
  dsp::Modulation modulation() const;
  void modulate_moving(std::span<const Bent> periods, dsp::Modulation voice, dsp::Course& course);
  /// Moves on by periods of `frames`, or to its end if that comes first.
  void plan(std::span<const Bent> periods, int frames, dsp::Course& course, Shaper::Filters filters = {});
  void modulate(std::span<const Bent> periods, int frames, dsp::Course& course);
  void travel(int frames, dsp::Course& course);

  VoiceId id_;
  const dsp::Sample* sample_;
  dsp::VoiceBank* bank_;
  std::atomic<int>* counted_in_ = nullptr;
  dsp::Stride stride_;
  Frames onset_;
  Frames age_;
  bool backward_;
  bool ended_ = false;
  /// The speed that plays the note's pitch, before its cents.
  double speed_in_tune_;
  double left_share_;
  double right_share_;
  /// The source's, which is added to the note's.
  double pan_;
  /// The note's own, as the last ramp has left them.
  score::Ramp note_;
  dsp::PitchSlide speed_;
  dsp::LinearSlide left_;
  dsp::LinearSlide right_;
  dsp::Envelope envelope_;
  dsp::Lfo vibrato_;
  dsp::Lfo tremolo_;
  /// The natural logarithm of the vibrato's widest ratio.
  float vibrato_swing_;
  /// What is left of the swing after each period.
  float vibrato_keeps_;
  float tremolo_swing_;
  dsp::Position position_;
  Levels now_;
  bool is_one_shot_;
  bool ends_by_itself_;
  Frames fade_out_;
  /// Until it starts, and then the whole periods that are left of that.
  Frames wait_;
  /// The periods that have been planned, of which so many have been played. The members above are at their
  /// end.
  dsp::Course course_{};
  int played_ = 0;
  bool ends_with_course_ = false;
  /// All that planning moves on.
  using Progress =
      std::tuple<Frames, dsp::PitchSlide, dsp::LinearSlide, dsp::LinearSlide, float, dsp::Position, Levels>;
  auto progress() { return std::tie(age_, speed_, left_, right_, vibrato_swing_, position_, now_); }
  std::optional<Progress> before_course_;
  std::optional<Extras> extras_;
};

}  // namespace crosstown::synth
