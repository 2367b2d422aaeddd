// Sums the layers' buses, adds echo and reverb, and limits the result. Real-time safe once it is built.
//
//   mixer.begin(frames);
//   ... mixer.add(layer, bus) for each bus, in a fixed order ...
//   mixer.finish(controls);
#pragma once

#include "dsp/echo.hpp"
#include "dsp/reverb.hpp"
#include "synth/settings.hpp"
#include "synth/strip.hpp"

namespace crosstown::synth {

/// One a layer, and then the effect returns.
inline constexpr int stem_count = enum_names<score::Layer>.size() + 1;

/// Track 0 is the mix, and the stems follow.
constexpr std::string_view track_name(std::size_t track) {
  if (track == 0) return "mix";
  return track < stem_count ? enum_names<score::Layer>[track - 1] : "effects";
}

struct Setup {
  MixSettings mix = MixSettings::dry();
  Tempo tempo;
  SampleRate rate;
  bool has_stems = false;
};

class Mixer {
 public:
  Mixer(const Setup& setup, int max_frames);

  /// With the master gain, mutes and solos. It is applied to each voice, where it costs nothing.
  double gain_of(score::Layer layer) const;
  /// How long until the effects and the limiter have forgotten a sound, to well under -90 dBFS.
  Frames memory() const;

  void begin(int frames);
  void add(score::Layer layer, dsp::Stereo bus);
  void finish(std::span<const MixControls> periods);

  /// Each track is the limiter's latency late.
  dsp::Stereo output(std::size_t track) { return strips_[track].output(); }

 private:
  void add_returns(std::span<const MixControls> periods);
  void work_out_gains(std::span<const MixControls> periods);

  Setup setup_;
  bool has_effects_;
  Frames echo_delay_;
  dsp::Echo echo_;
  dsp::Reverb reverb_;
  dsp::Limiter limiter_;
  dsp::StereoBuffer echo_send_;
  dsp::StereoBuffer reverb_send_;
  dsp::StereoBuffer returns_;
  std::vector<Strip> strips_;
  std::vector<float> gains_;
  float echo_level_ = 0;
  float level_ = 1;
  int frames_ = 0;
};

}  // namespace crosstown::synth
