// A strip takes its audio through a chain of effects and a fader, and sends it on to other strips. Layers,
// returns, stems and the master are all strips. It is real-time safe once it is built.
#pragma once

#include <optional>
#include <utility>

#include "effects/effect.hpp"

namespace crosstown::mixer {

using dsp::Stereo;
using effects::Effect;

class Strip {
 public:
  struct Fader final : effects::RampedEffect {
    Fader() : RampedEffect(1) {}
    void process(Stereo audio, int frames) override;
  };

  struct Send final : effects::RampedEffect {
    // NOLINTNEXTLINE(*-explicit-*): a list of sends reads as a list of strips.
    Send(Strip& its_target, float level = 1) : RampedEffect(level), target(&its_target) {}
    void process(Stereo audio, int frames) override;

    Strip* target;
  };

  /// Runs on `source`, or else on what has been sent to it since the last call.
  void process(int frames, std::optional<Stereo> source = {});
  void skip(int frames);

  /// What came out of the last call, unless that had a source.
  Stereo output() { return buffer_.bus(); }
  /// The largest sample past the fader since the last call. The first call starts the meter.
  float take_peak() { return std::exchange(peak_, 0).value_or(0); }

  std::vector<Effect*> chain;
  Fader fader;
  std::vector<Send> sends;

 private:
  Stereo input(int frames);

  dsp::StereoBuffer buffer_{effects::max_frames};
  bool has_input_ = false;
  std::optional<float> peak_;
};

/// Fades an effect into a chain and out again, by a knob after all of its own.
class Insert final : public effects::RampedEffect {
 public:
  static constexpr std::size_t presence = effects::EffectKind::most_knobs;

  explicit Insert(std::unique_ptr<Effect> effect) : RampedEffect(0), effect_(std::move(effect)) {}

  void set(std::size_t knob, double value, Frames glide) override;
  void process(Stereo audio, int frames) override;
  void skip(int frames) override;
  bool has_tail() const override { return !is_out_ && effect_->has_tail(); }

 private:
  std::unique_ptr<Effect> effect_;
  dsp::StereoBuffer wet_{dsp::period_frames};
  bool is_out_ = true;
};

}  // namespace crosstown::mixer
