#include "midi/channels.hpp"

#include <algorithm>
#include <utility>

namespace crosstown::midi {
namespace {

/// What the built-in layers leave for notes that each need a channel.
constexpr std::array pool{6, 7, 8, 10, 11, 12, 13, 14, 15};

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

  if (changes(state.pan, pan_for(note.pan))) set_pan(track, at, channel, state.pan);
  if (channel == drum_channel) return;
  if (!std::exchange(state.has_bend_range, true)) set_bend_range(track, at, channel, usual_bend_range);
  if (changes(state.program, note.sound->program)) {
    track.message(at, Status::program, channel, {state.program});
  }
  const int bend = bend_for(note.cents, usual_bend_range);
  if (std::exchange(state.bend, bend) != bend) set_bend(track, at, channel, bend);
  if (const auto slide = slide_into(note, rate)) set_slide(track, at, channel, *slide);
}

}  // namespace crosstown::midi
