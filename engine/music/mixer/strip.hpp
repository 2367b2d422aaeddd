// A strip takes its audio through a chain of effects and a fader, and sends it on to other strips. Layers,
// returns, stems and the master are all strips. It is real-time safe once it is built.
#pragma once

#include <optional>
#include <utility>

#include "dsp/power_fade.hpp"
#include "effects/effect.hpp"

namespace crosstown::mixer {

using dsp::Stereo;
using effects::Effect;

class Strip {
 public:
  struct Fader final : effects::RampedEffect {
    /// Either takes a gain, and the second moves to it as a PowerFade does.
    enum Knobs { in_even_steps, at_equal_power };

    Fader() : RampedEffect(1) {}
    void set(std::size_t knob, double value, Frames glide) override;
    void process(Stereo audio, int frames) override;
    void skip(int frames) override;

   private:
    /// Sets out for where the curve will be after one more period. False if it is over.
    bool follow_curve();
    void apply(Stereo audio, int frames);

    dsp::PowerFade curve_;
    Frames on_curve_;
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

  /// What has been sent to it for the next call, which may be added to.
  Stereo input(int frames);
  /// What came out of the last call, unless that had a source.
  Stereo output() { return buffer_.bus(); }
  /// The largest sample past the fader since the last call. The first call starts the meter.
  float take_peak() { return std::exchange(peak_, 0).value_or(0); }

  std::vector<Effect*> chain;
  Fader fader;
  std::vector<Send> sends;

 private:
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
