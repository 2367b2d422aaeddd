#include "midi/track_layout.hpp"

#include <fmt/format.h>

namespace crosstown::midi {

// Notes of one instrument that overlap with different tunings, as horns do, need further tracks.
Seat TrackLayout::seat(const score::Note& note, Frames onset) {
  std::vector<int>& own = by_instrument_[{note.layer->index, note.sound->name, !note.pitch}];
  auto found = std::ranges::find_if(own, [&](int index) { return tracks_[index].can_take(note, onset); });
  if (found == own.end()) found = own.insert(own.end(), add_track(note, own.size()));
  InstrumentTrack& track = tracks_[*found];
  track.take(note, onset);
  return {{note.layer->index, *found},
          {track.port(), track.channel(), note.pitch.value_or(drum_key_of(note))}};
}

void TrackLayout::finish(BeatTicks end, ByteSink& sink) {
  for (const auto& [instrument, indices] : by_instrument_) {
    for (const int index : indices) tracks_[index].finish(end, sink);
  }
}

int TrackLayout::add_track(const score::Note& note, std::size_t earlier_tracks) {
  std::string name = fmt::format("{}: {}", note.layer->name, note.sound->name);
  if (earlier_tracks > 0) name += fmt::format(" {}", earlier_tracks + 1);
  const auto [port, channel] = note.pitch ? next_channel() : std::pair(0, drum_channel);
  tracks_.emplace_back(name, port, channel, note, rate_);
  return track_count() - 1;
}

std::pair<int, Channel> TrackLayout::next_channel() {
  constexpr int pitched_channels = 15;
  const int place = channels_taken_ % pitched_channels;
  return {channels_taken_++ / pitched_channels, place < drum_channel ? place : place + 1};
}

}  // namespace crosstown::midi
