// Plays the sound in a recorded room. Each side goes through its own side of the recording.
#include <array>
#include <cmath>

#include "core/assets.hpp"
#include "dsp/convolver.hpp"
#include "dsp/filter.hpp"
#include "dsp/signal.hpp"
#include "effects/effect.hpp"

namespace crosstown::effects {

namespace {

// Real rooms are dull, so the energy of all their frequencies would say little of how loud music will be.
double energy_where_music_is(std::vector<float> response, SampleRate rate) {
  response.resize(response.size() + rate.hertz / 10);
  dsp::Filter bottom(100, rate);
  dsp::Filter top(2000, rate);
  double energy = 0;
  for (const float sample : response) {
    const double heard = top.process(bottom.process(sample).high).low;
    energy += heard * heard;
    bottom.forget_if_silent();
    top.forget_if_silent();
  }
  return energy;
}

struct RecordedRoom {
  RecordedRoom(const Impulse& impulse, SampleRate rate) {
    const bool converts = impulse.rate.hertz != rate.hertz;
    double energy = 0;
    for (const std::vector<float>& channel : impulse.channels) {
      std::vector<float> response =
          converts ? dsp::Signal(channel)
                         .converted(std::make_shared<dsp::RateConverter>(impulse.rate, rate))
                         .whole()
                   : channel;

      // More frames a second would otherwise add up to more sound.
      const auto thinning = static_cast<float>(ratio(Frames{impulse.rate.hertz}, Frames{rate.hertz}));
      for (float& sample : response) sample *= thinning;
      energy += energy_where_music_is(response, rate) / static_cast<double>(impulse.channels.size());
      sides.emplace_back(response);
    }
    loudness = std::sqrt(energy / energy_where_music_is({1}, rate));
  }

  std::vector<dsp::Partitions> sides;
  /// How many times louder it makes the sound.
  double loudness;
};

class Convolution final : public Effect {
 public:
  explicit Convolution(const Site& site)
      : room_(site.assets->share<RecordedRoom>(
            checksum(fmt::format("room at {}", site.rate.hertz), site.impulse->hash),
            [&] { return RecordedRoom(*site.impulse, site.rate); })),
        trim_(site.choice == 0 ? 1 / std::max(1.0, room_->loudness) : 1),
        left_(room_->sides.front()),
        right_(room_->sides.back()) {}

  void set(std::size_t knob, double value, Frames glide) override {
    glide_to(knob == 0 ? wet_ : gain_, knob == 0 ? value : trim_ * maths::decibels_to_gain(value), glide);
  }

  void process(Stereo audio, int frames) override {
    const Stereo dry = dry_.bus();
    for (int at = 0; at < frames; at += period_frames) {
      const Stereo part = audio + at;
      const float wet = wet_.value();
      const float gain = gain_.value();
      wet_.advance();
      gain_.advance();
      dsp::copy(part, dry, period_frames);
      left_.process(dry.left, part.left);
      right_.process(dry.right, part.right);
      dsp::apply_ramp(part, gain, gain_.value());
      if (wet != 1 || wet_.value() != 1) dsp::blend_from(dry, part, wet, wet_.value());
    }
  }

  void skip(int frames) override {
    for (dsp::LinearSlide* knob : {&wet_, &gain_}) knob->advance(frames / period_frames);
    for (dsp::Convolver* side : {&left_, &right_}) side->skip(frames / period_frames);
  }

  bool has_tail() const override { return left_.is_ringing() || right_.is_ringing(); }

  void reset() override {
    left_.reset();
    right_.reset();
  }

 private:
  std::shared_ptr<const RecordedRoom> room_;
  double trim_;
  dsp::Convolver left_;
  dsp::Convolver right_;
  dsp::LinearSlide wet_{1};
  dsp::LinearSlide gain_{1};
  dsp::StereoBuffer dry_{period_frames};
};

}  // namespace

const EffectKind convolve{
    "convolve",
    "Plays the sound in a recorded room, with no delay of its own.",
    {{"wet", 1, "The room's share of what comes out. The rest is the sound as it was.", any_share},
     {"gain", 0, "The room's level.", any_decibels}},
    make_effect<Convolution>,
    {"level",
     "With safe, a recording that would make the sound louder is turned down until it does not.",
     {"safe", "recorded"}},
    EffectKind::Needs::impulse};

}  // namespace crosstown::effects
