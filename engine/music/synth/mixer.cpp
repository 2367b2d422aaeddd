#include "synth/mixer.hpp"

#include "core/timeline.hpp"

namespace crosstown::synth {

std::vector<std::string> track_names(const score::MixSettings& mix) {
  std::vector<std::string> names{"mix"};
  for (const score::BusSettings& bus : mix.buses) names.push_back(bus.layer->name);
  names.emplace_back("effects");
  return names;
}

Mixer::Mixer(const Setup& setup, int max_frames)
    : setup_(setup),
      has_effects_(std::ranges::any_of(
          setup.mix.buses, [](const score::BusSettings& bus) { return bus.reverb + bus.echo > Share{}; })),
      echo_delay_(Timeline(setup.tempo, setup.rate).frames_in(setup.mix.echo_time, {})),
      echo_(echo_delay_, static_cast<float>(as_fraction(setup.mix.echo_feedback))),
      reverb_(setup.mix.reverb_time, setup.rate),
      limiter_(setup.rate),
      echo_send_(max_frames),
      reverb_send_(max_frames),
      returns_(max_frames),
      strips_(setup.has_stems ? track_names(setup.mix).size() : 1, Strip(max_frames, setup.rate)),
      gains_(max_frames) {}

double Mixer::gain_of(const score::Layer& layer) const {
  const score::BusSettings& bus = setup_.mix.buses[layer.index];
  const bool has_solo = std::ranges::any_of(setup_.mix.buses, &score::BusSettings::solo);
  return bus.mute || (has_solo && !bus.solo) ? 0 : maths::decibels_to_gain(setup_.mix.gain + bus.gain);
}

Frames Mixer::memory() const {
  constexpr double forgotten = 1e-5;
  constexpr Micros limiter_memory = seconds(2);
  Frames echoes;
  for (double level = 1; level > forgotten; level *= as_fraction(setup_.mix.echo_feedback))
    echoes += echo_delay_;
  return std::max(echoes, setup_.rate.frames(setup_.mix.reverb_time * 2)) +
         setup_.rate.frames(limiter_memory);
}

void Mixer::begin(int frames) {
  frames_ = frames;
  for (Strip& strip : strips_) dsp::clear(strip.input(), frames);
  if (!has_effects_) return;
  dsp::clear(echo_send_.bus(), frames);
  dsp::clear(reverb_send_.bus(), frames);
}

void Mixer::add(const score::Layer& layer, dsp::Stereo bus) {
  const auto send = [&](dsp::StereoBuffer& target, Share amount) {
    if (amount > Share{}) dsp::add(bus, target.bus(), frames_, static_cast<float>(as_fraction(amount)));
  };
  dsp::add(bus, strips_.front().input(), frames_);
  if (setup_.has_stems) dsp::add(bus, strips_[1 + layer.index].input(), frames_);
  send(echo_send_, setup_.mix.buses[layer.index].echo);
  send(reverb_send_, setup_.mix.buses[layer.index].reverb);
}

void Mixer::finish(std::span<const MixControls> periods) {
  if (has_effects_) add_returns(periods);
  for (Strip& strip : strips_) strip.filter(periods);
  work_out_gains(periods);
  for (Strip& strip : strips_) strip.finish(gains_.data(), frames_);
}

// The echoes sound in the same room as the rest.
void Mixer::add_returns(std::span<const MixControls> periods) {
  constexpr float echo_to_reverb = 0.35F;
  const dsp::Stereo returns = returns_.bus();
  int at = 0;
  for (const MixControls& controls : periods) {
    echo_.process(echo_send_.bus() + at, std::exchange(echo_level_, controls.echo), controls.echo,
                  returns + at);
    at += dsp::period_frames;
  }
  dsp::add(returns, reverb_send_.bus(), frames_, echo_to_reverb);
  for (at = 0; at < frames_; at += dsp::period_frames) reverb_.process(reverb_send_.bus() + at, returns + at);
  dsp::add(returns, strips_.front().input(), frames_);
  if (setup_.has_stems) dsp::add(returns, strips_.back().input(), frames_);
}

void Mixer::work_out_gains(std::span<const MixControls> periods) {
  int at = 0;
  for (const MixControls& controls : periods) {
    limiter_.process(strips_.front().input() + at, &gains_[at]);
    const float from = std::exchange(level_, controls.level);
    for (int i = 0; level_ < 1 && i < dsp::period_frames; ++i)
      gains_[at + i] *= from + (level_ - from) * static_cast<float>(i) / dsp::period_frames;
    at += dsp::period_frames;
  }
}

}  // namespace crosstown::synth
