// Writes cues as a format 1 Standard MIDI File, with a track for each layer and each pulse group.
#pragma once

#include <map>
#include <vector>

#include "midi/channels.hpp"
#include "midi/conductor_track.hpp"

namespace crosstown::midi {

class ScoreWriter final : public score::Player {
 public:
  ScoreWriter(std::string_view title, BeatClock clock) : clock_(clock), conductor_(title, clock) {}

  void play(const score::Cue& cue) override;
  void finish(Frames length, ByteSink& sink);

 private:
  using TrackKey = std::pair<score::Layer, GroupId>;

  struct Key {
    Channel channel;
    int number;
    friend bool operator==(Key, Key) = default;
  };

  struct Sounding {
    score::NoteId id;
    TrackKey track;
    Key key;
    BeatTicks off_at;
  };

  struct Onset {
    score::Note note;
    Sounding sounding;
  };

  void add_onset(const score::Note& note, Frames frame);
  void release(const score::Release& release, Frames frame);
  void write_instant();
  void write_offs_until(BeatTicks at);
  Track& track_for(TrackKey key);

  BeatClock clock_;
  ConductorTrack conductor_;
  std::map<TrackKey, Track> tracks_;
  Channels channels_;
  std::vector<Sounding> sounding_;
  /// Notes of one instant wait until it is complete, since one may need another track's note ended before it.
  std::vector<Onset> onsets_;
  BeatTicks instant_;
};

}  // namespace crosstown::midi
