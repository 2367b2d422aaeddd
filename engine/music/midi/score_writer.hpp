// Writes cues as a format 1 Standard MIDI File, with a track and a channel for each instrument of each layer.
#pragma once

#include <deque>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "midi/conductor_track.hpp"
#include "midi/instrument_track.hpp"

namespace crosstown::midi {

class ScoreWriter final : public score::CueSink {
 public:
  ScoreWriter(std::string_view title, const Timeline& timeline)
      : timeline_(timeline), conductor_(title, timeline) {}

  void play(const score::Cue& cue) override;
  void finish(Frames length, ByteSink& sink);

 private:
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

  struct Sounding {
    score::NoteId id;
    Seat seat;
    BeatTicks off_at;
    /// For when the tempo changes under the note. Empty if it is held.
    std::optional<Frames> off_frame;
  };

  struct Onset {
    score::Note note;
    Sounding sounding;
  };

  struct Move {
    BeatTicks at;
    Frames frame;
    score::Control control;
  };

  /// One part of a layer.
  struct Player {
    std::vector<int> tracks;
    /// What a new track of it must be told.
    std::vector<Move> moves;
  };

  /// Called when the note's cue comes, which is before its key is struck.
  Seat seat(const score::Note& note, Frames onset);
  InstrumentTrack& track_of(const Seat& seat) { return tracks_[seat.track.second]; }
  int add_track(const score::Note& note, std::size_t earlier_tracks);
  std::pair<int, Channel> next_channel();
  void add_onset(const score::Note& note, const score::Cue& cue);
  void release(const score::Release& release, Frames frame);
  void follow_tempo();
  void hold_keys(Frames from, Frames length);
  void move_on_to(BeatTicks next);
  void write_instant();
  void write_move(const Move& move);
  void write_offs_until(BeatTicks at);

  const Timeline& timeline_;
  ConductorTrack conductor_;
  std::deque<InstrumentTrack> tracks_;
  /// Indices of `tracks_`, by layer, instrument, whether they are on the drum channel, and part.
  std::map<std::tuple<int, std::string, bool, int>, std::vector<int>> by_instrument_;
  std::map<std::pair<int, int>, Player> players_;
  int channels_taken_ = 0;
  std::vector<Sounding> sounding_;
  /// Notes of one instant wait until it is complete, since one may need another track's note ended before it.
  std::vector<Onset> onsets_;
  std::vector<Move> moves_;
  BeatTicks instant_;
};

}  // namespace crosstown::midi
