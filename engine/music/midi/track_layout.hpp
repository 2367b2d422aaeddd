// Gives each instrument of each layer a track and a channel, and keeps those tracks.
#pragma once

#include <deque>
#include <map>
#include <tuple>
#include <utility>

#include "midi/instrument_track.hpp"

namespace crosstown::midi {

struct Key {
  int port;
  Channel channel;
  int number;

  friend bool operator==(Key, Key) = default;
};

/// The index of a layer, and that of one of its tracks.
using TrackKey = std::pair<int, int>;

struct Seat {
  TrackKey track;
  Key key;
};

class TrackLayout {
 public:
  explicit TrackLayout(SampleRate rate) : rate_(rate) {}

  /// Called when the note's cue comes, which is before its key is struck.
  Seat seat(const score::Note& note, Frames onset);
  InstrumentTrack& track_of(const Seat& seat) { return tracks_[seat.track.second]; }

  int track_count() const { return static_cast<int>(tracks_.size()); }
  void finish(BeatTicks end, ByteSink& sink);

 private:
  int add_track(const score::Note& note, std::size_t earlier_tracks);
  std::pair<int, Channel> next_channel();

  SampleRate rate_;
  std::deque<InstrumentTrack> tracks_;
  /// Indices of `tracks_`, by layer, instrument, and whether they are on the drum channel.
  std::map<std::tuple<int, std::string, bool>, std::vector<int>> by_instrument_;
  int channels_taken_ = 0;
};

}  // namespace crosstown::midi
