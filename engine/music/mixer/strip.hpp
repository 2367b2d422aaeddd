// A strip takes its audio through a chain. Its fader and its sends are links of that chain, as its
// effects are. All here is real-time safe once it is built.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "dsp/power_fade.hpp"
#include "effects/effect.hpp"

namespace crosstown::mixer {

using dsp::Stereo;
using effects::Effect;

/// How a strip has been since it was last asked.
struct Meter {
  std::string_view name;
  /// The largest sample that it gave.
  float peak = 0;
  /// The most that its effects turned it down, in decibels.
  double reduction = 0;
};

class Strip {
 public:
  Strip() = default;
  /// Only one with a name has a meter.
  explicit Strip(std::string_view name) : name_(name) {}

  /// For the next block, in place of what is sent to it.
  void feed(std::optional<Stereo> source) { source_ = source; }
  /// With `is_audible` false, it only moves its knobs on.
  void run(int frames, bool is_audible);
  /// What came out of the last block, unless it was fed.
  Stereo output() const { return output_; }
  /// The first call starts the meter.
  Meter take_meter();

  dsp::SummingBus input{effects::max_frames};
  std::span<Effect* const> chain;

 private:
  std::string_view name_;
  std::optional<Stereo> source_;
  Stereo output_{};
  std::optional<float> peak_;
};

class Fader final : public effects::RampedEffect {
 public:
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

/// Adds a share of the audio to a bus, and leaves it as it is.
class Send final : public effects::RampedEffect {
 public:
  Send(dsp::SummingBus& target, float level) : RampedEffect(level), target_(&target) {}
  void process(Stereo audio, int frames) override;

 private:
  dsp::SummingBus* target_;
};

/// Fades an effect into a chain and out again, by a knob after all of its own. While it is out, it costs
/// nothing.
class Insert final : public effects::RampedEffect {
 public:
  static constexpr std::size_t presence = effects::EffectKind::most_knobs;

  /// `spare` has room for a block, and all inserts may share it.
  Insert(std::unique_ptr<Effect> effect, Stereo spare)
      : RampedEffect(0), effect_(std::move(effect)), dry_(spare) {}

  const Effect& effect() const { return *effect_; }
  void set(std::size_t knob, double value, Frames glide) override;
  void process(Stereo audio, int frames) override;
  void skip(int frames) override;
  bool has_tail() const override { return !is_out() && effect_->has_tail(); }
  double take_reduction() override;

 private:
  bool is_out() const { return stays_at(0); }

  std::unique_ptr<Effect> effect_;
  Stereo dry_;
  /// What it is given fades in too, or a delay would later play that sudden start.
  dsp::LinearSlide intake_{1};
};

}  // namespace crosstown::mixer
