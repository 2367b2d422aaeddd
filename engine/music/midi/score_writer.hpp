// Writes cues as a format 1 Standard MIDI File, with a track for each layer and each pulse group.
#pragma once

#include <map>
#include <vector>

#include "midi/channels.hpp"
#include "midi/conductor_track.hpp"

namespace crosstown::midi {

class ScoreWriter final : public score::CueSink {
 public:
  ScoreWriter(std::string_view title, const Timeline& timeline)
      : timeline_(timeline), conductor_(title, timeline) {}

  void play(const score::Cue& cue) override;
  void finish(Frames length, ByteSink& sink);

 private:
  /// By the index of the layer.
  using TrackKey = std::pair<int, GroupId>;

  struct Key {
    int port;
    Channel channel;
    int number;
    friend bool operator==(Key, Key) = default;
  };

  struct Sounding {
    score::NoteId id;
    TrackKey track;
    Key key;
    BeatTicks off_at;
    /// For when the tempo changes under the note. Empty if it is held.
    std::optional<Frames> off_frame;
  };

  struct Onset {
    score::Note note;
    Sounding sounding;
  };

  void add_onset(const score::Note& note, Frames frame);
  void release(const score::Release& release, Frames frame);
  void follow_tempo();
  void write_instant();
  void write_offs_until(BeatTicks at);
  Track& track_for(const Sounding& note, const score::Layer& layer);

  const Timeline& timeline_;
  ConductorTrack conductor_;
  std::map<TrackKey, Track> tracks_;
  /// The built-in layers fill the first port, so each of the scenario's own has another.
  std::map<int, Channels> ports_;
  std::map<int, int> ports_of_own_layers_;
  std::vector<Sounding> sounding_;
  /// Notes of one instant wait until it is complete, since one may need another track's note ended before it.
  std::vector<Onset> onsets_;
  BeatTicks instant_;
};

}  // namespace crosstown::midi
