// An effect changes the audio of a strip in place. To add one, write a file like width.cpp, and name it in
// list.inc. It must be linear or one gain curve, so that stems still sum, and real-time safe once it is made.
#pragma once

#include <memory>
#include <vector>

#include "core/settings.hpp"
#include "dsp/bus.hpp"
#include "dsp/modulation.hpp"

namespace crosstown::effects {

using dsp::period_frames;
using dsp::Stereo;

/// Every count of frames here is a whole number of control periods, up to this.
inline constexpr int max_frames = 64 * period_frames;

/// Whatever has numbers that can move as the music plays.
class Control {
 public:
  virtual ~Control() = default;
  virtual void set(std::size_t knob, double value, Frames glide) = 0;
};

class Effect : public Control {
 public:
  /// Each block of the mixer gets one call of these two.
  virtual void process(Stereo audio, int frames) = 0;
  /// Moves its knobs on through frames that are silent, or that nobody will hear.
  virtual void skip(int frames) = 0;
  /// Whether it may sound with no input.
  virtual bool has_tail() const { return false; }
  /// Forgets all that it has heard, as it comes back into a chain.
  virtual void reset() {}
  /// The most that it has turned the audio down since the last call, in decibels.
  virtual double take_reduction() { return 0; }
};

/// A recording of how a room answers a click.
struct Impulse {
  /// One or two.
  std::vector<std::vector<float>> channels;
  SampleRate rate;
  /// Of its file.
  std::uint64_t hash = 0;
};

/// What an effect is told of its place in the mixer.
struct Site {
  SampleRate rate;
  /// The gain that the audio has had already, since voices apply their faders' opening gains.
  double scale = 1;
  /// For a copy that carries a stem: the effect on the whole, which has just had the same block.
  const Effect* leader = nullptr;
  /// What the layer or bus that it listens to has given in this block, at `sidechain_scale`.
  dsp::SummingBus* sidechain = nullptr;
  double sidechain_scale = 1;
  std::shared_ptr<const Impulse> impulse;
  /// Among those of its kind.
  std::size_t choice = 0;
  const Assets* assets = nullptr;
};

inline constexpr Range audible{20, 20'000, "hertz"};

struct Knob {
  std::string_view key;
  double usual;
  std::string_view help;
  Range range;
};

/// An effect that a scenario can put on a strip.
struct EffectKind {
  static constexpr std::size_t most_knobs = 7;

  std::string_view name;
  std::string_view help;
  std::vector<Knob> knobs;
  std::unique_ptr<Effect> (*make)(const Site& site);

  /// A key that takes one of some words, of which the first is the default. It cannot glide, so a change of
  /// it fades from one effect to another.
  struct Choice {
    std::string_view key;
    std::string_view help;
    std::vector<std::string_view> words;
  } choice;
  /// One that listens to a parameter gets its place, from 0 to 1, as a knob after its own.
  enum class Needs { nothing, sidechain, impulse } needs = Needs::nothing;
};

template <class Kind>
std::unique_ptr<Effect> make_effect(const Site& site) {
  return std::make_unique<Kind>(site);
}

#define EFFECT(name) extern const EffectKind name;
#include "effects/list.inc"
#undef EFFECT

/// An extension adds its own, before any scenario is loaded.
inline std::vector<const EffectKind*>& effect_kinds() {
#define EFFECT(name) &(name),
  static std::vector<const EffectKind*> all{
#include "effects/list.inc"
  };
#undef EFFECT
  return all;
}

// These belong to the mixer's own strips.

/// Its knobs are how much of the input it takes, its feedback, and its delay in frames.
std::unique_ptr<Effect> make_echo(SampleRate rate);
/// Its knob is the time to fall by 60 dB, in seconds.
std::unique_ptr<Effect> make_reverb(SampleRate rate);

/// Its knob is a power, which it moves to as a PowerFade does.
std::unique_ptr<Effect> make_crossfade();

/// With no glide, it is there at once.
template <class Slide>
void glide_to(Slide& slide, double value, Frames glide) {
  slide.move_to(static_cast<decltype(slide.value())>(value), glide);
  if (glide == Frames{}) slide.advance();
}

/// Knobs that each move in equal steps.
class Slides {
 public:
  explicit Slides(std::size_t count) : slides_(count, dsp::LinearSlide(0)) {}

  void set(std::size_t knob, double value, Frames glide) {
    glide_to(slides_[knob], value, glide);
    is_moving_ = true;
  }
  /// Moves on by a period, and returns whether any may have changed.
  bool advance() {
    if (!is_moving_) return false;
    for (dsp::LinearSlide& slide : slides_) slide.advance();
    is_moving_ = std::ranges::any_of(slides_, &dsp::LinearSlide::is_moving);
    return true;
  }
  bool is_moving() const { return is_moving_; }
  float operator[](std::size_t knob) const { return slides_[knob].value(); }

 private:
  std::vector<dsp::LinearSlide> slides_;
  bool is_moving_ = false;
};

/// A stretch of frames, over which a value moves only if it is one period long.
struct Ramp {
  int start;
  int frames;
  float from;
  float to;

  float operator[](int frame) const { return from + (to - from) * static_cast<float>(frame) / period_frames; }
  bool stays_at(float value) const { return from == value && to == value; }
};

/// An effect whose last knob, or only one, moves in equal steps.
class RampedEffect : public Effect {
 public:
  explicit RampedEffect(float value) : slide_(value) {}

  void set(std::size_t /*knob*/, double value, Frames glide) override { glide_to(slide_, value, glide); }
  void skip(int frames) override { slide_.advance(frames / period_frames); }

 protected:
  float value() const { return slide_.value(); }
  bool stays_at(float level) const { return slide_.value() == level && slide_.rest().target == level; }

  void for_each_ramp(int frames, const auto& apply) {
    for (int start = 0; start < frames;) {
      const int length = slide_.is_moving() ? period_frames : frames - start;
      const float from = slide_.value();
      slide_.advance();
      apply(Ramp{start, length, from, slide_.value()});
      start += length;
    }
  }

 private:
  dsp::LinearSlide slide_;
};

}  // namespace crosstown::effects
