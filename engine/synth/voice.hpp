// One sounding note. It works out its modulation once a control period, and the resampler ramps between.
#pragma once

#include "dsp/bus.hpp"
#include "dsp/envelope.hpp"
#include "dsp/lfo.hpp"
#include "dsp/slide.hpp"
#include "score/cue.hpp"
#include "synth/automation.hpp"
#include "synth/palette.hpp"

namespace crosstown::synth {

/// The most that a voice renders in one call: long enough to stream its sample, short enough that the bus
/// stays in the L1 cache.
inline constexpr int periods_per_tile = 16;

class Voice {
 public:
  Voice(const score::Note& note, Frames onset, const Source& source, SampleRate rate);

  score::NoteId id() const { return id_; }
  bool has_ended() const { return ended_; }

  void release(Frames at, Frames fade) { envelope_.release(at - onset_, fade); }
  void ramp(const score::Ramp& ramp);

  /// Adds the next periods to the bus, or with no bus only moves on. The first call's first period holds the
  /// onset.
  void play(std::span<const MixControls> periods, std::optional<dsp::Stereo> bus);

 private:
  /// The modulated values at one instant.
  struct Controls {
    double speed = 0;
    float left = 0;
    float right = 0;
  };

  double start_position(const score::Note& note) const;
  Controls controls(double mix_bend) const;
  dsp::Segment advance(int frames, double mix_bend);

  score::NoteId id_;
  const dsp::Sample* sample_;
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
  double position_ = 0;
  Controls now_;
};

}  // namespace crosstown::synth
