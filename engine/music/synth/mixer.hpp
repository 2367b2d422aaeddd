// Sums the layers' buses, adds echo and reverb, and limits the result. Real-time safe once it is built.
//
//   mixer.begin(start, frames);
//   ... mixer.add(layer, bus) for each bus, in a fixed order ...
//   mixer.finish(controls);
#pragma once

#include <utility>
#include "dsp/effects.hpp"
#include "dsp/limiter.hpp"
#include "score/mix.hpp"
#include "synth/automation.hpp"
#include "synth/channel.hpp"

namespace crosstown::synth {

// The way out for the mix or one stem: the filters, the wait for the limiter, and its gain. All of it is
// linear or shared, so the stems sum to the mix.

class Strip {
 public:
  Strip(int max_frames, SampleRate rate)
      : low_pass_(&dsp::Filter::Outputs::low, rate),
        high_pass_(&dsp::Filter::Outputs::high, rate),
        waiting_(dsp::Limiter::latency.count + max_frames),
        output_(max_frames) {}

  dsp::Stereo input() { return waiting_.bus() + dsp::Limiter::latency.count; }
  dsp::Stereo output() { return output_.bus(); }

  void filter(std::span<const MixControls> periods) {
    dsp::Stereo audio = input();
    for (const MixControls& controls : periods) {
      low_pass_.process(audio, controls.low_pass);
      high_pass_.process(audio, controls.high_pass);
      audio = audio + dsp::period_frames;
    }
  }

  void finish(const float* gains, int frames) {
    const dsp::Stereo audio = waiting_.bus();
    dsp::apply_gains(audio, gains, output(), frames);
    for (float* channel : {audio.left, audio.right})
      std::copy(channel + frames, channel + frames + dsp::Limiter::latency.count, channel);
  }

 private:
  dsp::FadingFilter low_pass_;
  dsp::FadingFilter high_pass_;
  dsp::StereoBuffer waiting_;
  dsp::StereoBuffer output_;
};

/// The mix, a stem for each layer, and then the effect returns.
std::vector<std::string> track_names(const score::MixSettings& mix);

struct Setup {
  score::MixSettings mix;
  Tempo tempo;
  SampleRate rate;
  bool has_stems = false;
  /// In decibels, on top of the mix's own gain.
  double trim = 0;
  /// Where its samples are kept.
  Assets assets;
};

class Mixer {
 public:
  Mixer(const Setup& setup, int max_frames);

  using Change = std::variant<score::BusChange, score::RoomChange>;

  /// What the layer opens with, were it not muted. It is applied to each voice, where it costs nothing.
  double gain_of(const score::Layer& layer) const;

  /// Frames never decrease. Allocates if it has no room.
  void schedule(Frames at, const Change& change) { scheduled_.emplace_back(at, change); }
  void reserve(int changes) {
    scheduled_.reserve(changes);
    channels_.reserve(score::MixSettings::most_buses);
  }
  /// For a layer that comes after those of the setup. It has no stem.
  void add_channel(const Channel& channel) { channels_.push_back(channel); }
  bool has_room() const { return scheduled_.size() < scheduled_.capacity(); }

  /// How long until the effects and the limiter have forgotten a sound, to well under -90 dBFS.
  Frames memory() const;

  void begin(Frames start, int frames);
  /// For every layer, with no audio if it is silent.
  void add(const score::Layer& layer, std::optional<dsp::Stereo> bus);
  void finish(std::span<const MixControls> periods);
  /// In place of those three, for frames that nobody will hear.
  void pass(Frames start, int frames);

  /// The largest sample of each layer, after its fader, since the last call. The first call starts the
  /// meters.
  std::vector<float> take_peaks() { return std::exchange(peaks_, std::vector<float>(channels_.size())); }
  /// Each track is the limiter's latency late.
  dsp::Stereo output(std::size_t track) { return strips_[track].output(); }

 private:
  /// Calls `run` for each stretch between the changes of one kind that `apply` takes, with its start and
  /// length.
  template <class Kind>
  void between_changes(auto is_wanted, auto apply, auto run);
  void change_room(const score::RoomChange& change);
  void advance_room();
  void forget_changes();
  void add_returns(std::span<const MixControls> periods);
  void work_out_gains(std::span<const MixControls> periods);

  Setup setup_;
  bool has_effects_;
  score::Room opening_room_;
  dsp::PitchSlide reverb_seconds_;
  dsp::LinearSlide feedback_;
  std::vector<Channel> channels_;
  std::vector<std::pair<Frames, Change>> scheduled_;
  dsp::StereoBuffer scratch_{dsp::period_frames};
  dsp::Echo echo_;
  dsp::Reverb reverb_;
  dsp::Limiter limiter_;
  dsp::StereoBuffer echo_send_;
  dsp::StereoBuffer reverb_send_;
  dsp::StereoBuffer returns_;
  std::vector<Strip> strips_;
  std::vector<float> gains_;
  std::vector<float> peaks_;
  float echo_level_ = 0;
  float level_ = 1;
  Frames start_;
  int frames_ = 0;
};

}  // namespace crosstown::synth
