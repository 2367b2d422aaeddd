// The first track: metre, key, tempo and markers.
//
// MIDI counts whole microseconds a beat, and 72 BPM is not a whole number of them, so one tempo would drift
// 1.4 ms an hour. At each change, and every 256 beats, the tempo is rounded whichever way cancels the drift,
// and notes stay on the grid.
#pragma once

#include "midi/track.hpp"
#include "score/cue.hpp"

namespace crosstown::midi {

class ConductorTrack {
 public:
  ConductorTrack(std::string_view title, const Timeline& timeline);

  void play(const score::Cue& cue);
  void finish(BeatTicks end, ByteSink& sink);

 private:
  void write_instant();
  void write_signatures();
  void keep_time_before(BeatTicks end);

  Track track_;
  /// As far as the cues have told it.
  Timeline timeline_;

  // What one instant brings waits until it is complete, since a later word on tempo, metre or key replaces
  // the last.
  BeatTicks instant_;
  Tempo tempo_;
  Meter meter_;
  std::optional<theory::Key> key_;
  std::vector<std::pair<Meta, std::string>> texts_;
  std::string written_meter_;
  std::string written_key_;

  BeatTicks corrected_at_;
  BeatTicks next_correction_;
  /// When a MIDI player reaches `corrected_at_`, times the ticks of a beat.
  Micros player_time_;
  Micros beat_length_;
  std::string marker_;
};

}  // namespace crosstown::midi
