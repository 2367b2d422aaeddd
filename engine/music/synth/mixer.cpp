#include "synth/mixer.hpp"

#include "core/timeline.hpp"

namespace crosstown::synth {

namespace {

constexpr Micros longest_echo = seconds(4);

}  // namespace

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
      opening_room_(setup.mix.room_at(setup.tempo, setup.rate)),
      reverb_seconds_(in_seconds(opening_room_.reverb_time)),
      feedback_(static_cast<float>(as_fraction(opening_room_.echo_feedback))),
      echo_(opening_room_.echo_time, feedback_.value(), setup.rate.frames(longest_echo)),
      reverb_(setup.mix.reverb_time, setup.rate),
      limiter_(setup.rate),
      echo_send_(max_frames),
      reverb_send_(max_frames),
      returns_(max_frames),
      strips_(setup.has_stems ? track_names(setup.mix).size() : 1, Strip(max_frames, setup.rate)),
      gains_(max_frames) {
  for (const score::BusSettings& bus : setup.mix.buses)
    channels_.emplace_back(setup.mix.levels_of(*bus.layer), setup.rate);
}

double Mixer::gain_of(const score::Layer& layer) const {
  return maths::decibels_to_gain(
      setup_.mix.gain + setup_.trim +
      (layer.index < std::ssize(setup_.mix.buses) ? setup_.mix.buses[layer.index].gain : 0));
}

// The room may grow as it plays, so a minute is the least that is allowed for.
Frames Mixer::memory() const {
  constexpr double forgotten = 1e-5;
  constexpr Micros limiter_memory = seconds(2);
  Frames echoes;
  for (double level = 1; level > forgotten; level *= as_fraction(setup_.mix.echo_feedback))
    echoes += opening_room_.echo_time;
  return std::max(echoes, setup_.rate.frames(one_minute)) + setup_.rate.frames(limiter_memory);
}

// A change applies at the start of the period that holds it, so blocks can be cut anywhere on the grid.
template <class Kind>
void Mixer::between_changes(auto is_wanted, auto apply, auto run) {
  int done = 0;
  for (const auto& [at, change] : scheduled_) {
    const Kind* const own = std::get_if<Kind>(&change);
    if (at >= start_ + Frames{frames_}) break;
    if (own == nullptr || !is_wanted(*own)) continue;
    const int start = static_cast<int>((at - start_).count) / dsp::period_frames * dsp::period_frames;
    if (start > done) run(done, start - done);
    done = start;
    apply(*own);
  }
  run(done, frames_ - done);
}

void Mixer::forget_changes() {
  std::erase_if(scheduled_, [&](const auto& change) { return change.first < start_ + Frames{frames_}; });
}

// Effects that have had no sound hold only zeros, so they may start at any time before the first.
void Mixer::begin(Frames start, int frames) {
  start_ = start;
  frames_ = frames;
  has_effects_ |= !scheduled_.empty();
  for (Strip& strip : strips_) dsp::clear(strip.input(), frames);
  if (!has_effects_) return;
  dsp::clear(echo_send_.bus(), frames);
  dsp::clear(reverb_send_.bus(), frames);
}

void Mixer::add(const score::Layer& layer, std::optional<dsp::Stereo> bus) {
  Channel& channel = channels_[layer.index];
  Channel::Outputs outputs{strips_.front().input(), {}, echo_send_.bus(), reverb_send_.bus()};
  if (setup_.has_stems && layer.index < std::ssize(setup_.mix.buses))
    outputs.stem = strips_[1 + layer.index].input();
  between_changes<score::BusChange>(
      [&](const score::BusChange& change) { return change.layer->index == layer.index; },
      [&](const score::BusChange& change) { channel.move_to(change.levels, change.move.length); },
      [&](int start, int frames) { channel.mix(bus, start, frames, outputs, scratch_.bus()); });
  for (int i = 0; bus && layer.index < std::ssize(peaks_) && i < frames_; ++i)
    peaks_[layer.index] = std::max(
        peaks_[layer.index], channel.fader() * std::max(std::abs(bus->left[i]), std::abs(bus->right[i])));
}

void Mixer::pass(Frames start, int frames) {
  start_ = start;
  frames_ = frames;
  has_effects_ |= !scheduled_.empty();
  for (Channel& channel : channels_) {
    between_changes<score::BusChange>(
        [&](const score::BusChange& change) { return &channels_[change.layer->index] == &channel; },
        [&](const score::BusChange& change) { channel.move_to(change.levels, change.move.length); },
        [&](int /*start*/, int length) { channel.pass(length); });
  }
  between_changes<score::RoomChange>([](const auto& /*change*/) { return true; },
                                     [&](const score::RoomChange& change) { change_room(change); },
                                     [&](int /*start*/, int length) {
                                       for (; length > 0; length -= dsp::period_frames) advance_room();
                                     });
  forget_changes();
}

void Mixer::change_room(const score::RoomChange& change) {
  reverb_seconds_.move_to(in_seconds(change.room.reverb_time), change.move.length);
  feedback_.move_to(static_cast<float>(as_fraction(change.room.echo_feedback)), change.move.length);
  echo_.set_delay(change.room.echo_time);
}

void Mixer::advance_room() {
  if (!feedback_.is_moving()) return;
  const double before = reverb_seconds_.value();
  reverb_seconds_.advance();
  feedback_.advance();
  echo_.set_feedback(feedback_.value());
  if (reverb_seconds_.value() != before) reverb_.set_decay(seconds(reverb_seconds_.value()), setup_.rate);
}

void Mixer::finish(std::span<const MixControls> periods) {
  if (has_effects_) add_returns(periods);
  forget_changes();
  for (Strip& strip : strips_) strip.filter(periods);
  work_out_gains(periods);
  for (Strip& strip : strips_) strip.finish(gains_.data(), frames_);
}

// The echoes sound in the same room as the rest.
void Mixer::add_returns(std::span<const MixControls> periods) {
  constexpr float echo_to_reverb = 0.35F;
  const dsp::Stereo returns = returns_.bus();
  const auto run = [&](int start, int frames) {
    for (int at = start; at < start + frames; at += dsp::period_frames) {
      const float echo_level = periods[at / dsp::period_frames].echo;
      advance_room();
      echo_.process(echo_send_.bus() + at, std::exchange(echo_level_, echo_level), echo_level, returns + at);
      dsp::add(returns + at, reverb_send_.bus() + at, dsp::period_frames, echo_to_reverb);
      reverb_.process(reverb_send_.bus() + at, returns + at);
    }
  };
  between_changes<score::RoomChange>([](const auto& /*change*/) { return true; },
                                     [&](const score::RoomChange& change) { change_room(change); }, run);
  dsp::add(returns, strips_.front().input(), frames_);
  if (setup_.has_stems) dsp::add(returns, strips_.back().input(), frames_);
}

void Mixer::work_out_gains(std::span<const MixControls> periods) {
  int at = 0;
  for (const MixControls& controls : periods) {
    limiter_.process(strips_.front().input() + at, &gains_[at]);
    const float from = std::exchange(level_, controls.level);
    for (int i = 0; std::min(from, level_) < 1 && i < dsp::period_frames; ++i)
      gains_[at + i] *= from + (level_ - from) * static_cast<float>(i) / dsp::period_frames;
    at += dsp::period_frames;
  }
}

}  // namespace crosstown::synth
