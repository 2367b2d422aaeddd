#include "midi/channels.hpp"

#include <algorithm>
#include <utility>

namespace crosstown::midi {
namespace {

/// What the built-in layers leave for notes that each need a channel.
constexpr std::array pool{6, 7, 8, 10, 11, 12, 13, 14, 15};

constexpr int bend_range_semitones = 2;
constexpr int bend_centre = 8192;

enum Controller : int {
  portamento_time = 5,
  data_entry = 6,
  pan = 10,
  data_entry_fine = 38,
  portamento_from = 84,
  rpn_fine = 100,
  rpn_coarse = 101
};

int seven_bits(double value) {
  return static_cast<int>(std::clamp<std::int64_t>(nearest_whole(value), 0, 127));
}

int bend_for(double cents) {
  const std::int64_t bend = bend_centre + nearest_whole(cents / (100 * bend_range_semitones) * bend_centre);
  return static_cast<int>(std::clamp<std::int64_t>(bend, 0, 2 * bend_centre - 1));
}

/// RPN 0, then the null RPN, so that a stray data entry cannot change it.
void set_bend_range(Track& track, BeatTicks at, Channel channel) {
  constexpr std::array<std::pair<int, int>, 6> steps{{{rpn_coarse, 0},
                                                      {rpn_fine, 0},
                                                      {data_entry, bend_range_semitones},
                                                      {data_entry_fine, 0},
                                                      {rpn_coarse, 127},
                                                      {rpn_fine, 127}}};
  for (const auto& [controller, value] : steps)
    track.message(at, Status::control, channel, {controller, value});
}

/// General MIDI gives portamento time no unit. This counts milliseconds, of which the coarse byte holds 128 a
/// step.
void set_portamento(Track& track, BeatTicks at, Channel channel, const score::Note& note, SampleRate rate) {
  const int from = seven_bits(*note.pitch + note.portamento.from_cents / 100);
  if (from == *note.pitch) return;
  const int time = std::max(1, seven_bits(in_seconds(rate.time(note.portamento.length)) / 0.128));
  track.message(at, Status::control, channel, {portamento_time, time});
  track.message(at, Status::control, channel, {portamento_from, from});
}

}  // namespace

Channel Channels::assign(const score::Note& note, BeatTicks silent_at) {
  if (!note.pitch) return drum_channel;
  if (note.layer->midi == score::MidiUse::one_channel) return note.layer->midi_channel;
  const Channel channel = std::ranges::min(pool, {}, [&](Channel other) { return states_[other].free_at; });
  states_[channel].free_at = silent_at;
  return channel;
}

void Channels::free_early(Channel channel, BeatTicks silent_at) {
  states_[channel].free_at = std::min(states_[channel].free_at, silent_at);
}

void Channels::prepare(Track& track, BeatTicks at, Channel channel, const score::Note& note,
                       SampleRate rate) {
  State& state = states_[channel];
  const bool new_track = std::exchange(state.set_by, &track) != &track;
  const auto changes = [&](int& setting, int value) {
    return std::exchange(setting, value) != value || new_track;
  };

  if (changes(state.pan, seven_bits(64 + 63 * note.pan)))
    track.message(at, Status::control, channel, {pan, state.pan});
  if (channel == drum_channel) return;
  if (!std::exchange(state.has_bend_range, true)) set_bend_range(track, at, channel);
  if (changes(state.program, note.sound->program)) {
    track.message(at, Status::program, channel, {state.program});
  }
  const int bend = bend_for(note.cents);
  if (std::exchange(state.bend, bend) != bend)
    track.message(at, Status::bend, channel, {bend & 0x7F, bend >> 7});
  set_portamento(track, at, channel, note, rate);
}

}  // namespace crosstown::midi
