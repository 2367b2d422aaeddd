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

class Voice {
 public:
  Voice(const score::Note& note, const Source& source, SampleRate rate);

  score::NoteId id() const { return id_; }
  bool has_ended() const { return ended_; }
  dsp::Stride stride() const { return stride_; }
  void start(Frames onset);

  void release(Frames at, Frames fade);
  void ramp(const score::Ramp& ramp);

  /// Adds up to a tile of periods to the bus, or with no bus only moves on. The first call's first period
  /// holds the onset.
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
    Shaper shaper;
    const dsp::Sample* unlooped;
    dsp::Loop loop;
  };

  void play_sounding(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus);
  void play_shaped(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus);
  void play_after_wait(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus);
  std::optional<dsp::Stereo> later(const std::optional<dsp::Stereo>& bus, std::int64_t periods) const;
  void play_onset(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus);
  void play_course(std::span<const Bent> periods, const std::optional<dsp::Stereo>& bus);
  /// Forgets what has been planned past the last period that was played.
  void drop_course();
  void leave_loop();
  dsp::Position start_position(const score::Note& note) const;
  dsp::Modulation modulation() const;
  void modulate_moving(std::span<const Bent> periods, dsp::Modulation voice, dsp::Course& course);
  /// Moves on by periods of `frames`, or to its end if that comes first.
  void plan(std::span<const Bent> periods, int frames, dsp::Course& course);
  void modulate(std::span<const Bent> periods, int frames, dsp::Course& course);
  void travel(int frames, dsp::Course& course);

  score::NoteId id_;
  const dsp::Sample* sample_;
  dsp::Stride stride_;
  Frames onset_;
  Frames age_;
  bool backward_;
  bool ended_ = false;
  /// The speed that plays the note's pitch, before its cents.
  double speed_in_tune_;
  double left_share_;
  double right_share_;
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
  double pan_;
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
