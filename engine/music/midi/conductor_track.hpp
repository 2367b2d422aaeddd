// The first track: metre, tempo and markers.
//
// MIDI counts whole microseconds a beat, and 72 BPM is not a whole number of them, so one tempo would drift
// 1.4 ms an hour. Every 256 beats the tempo is rounded whichever way cancels the drift, and notes stay on the
// grid.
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
  void mark(BeatTicks at, std::string_view text);
  void keep_time_until(BeatTicks at);

  Track track_;
  const Timeline& timeline_;
  BeatTicks next_correction_;
  /// When a MIDI player reaches `next_correction_`.
  Micros player_time_;
  Micros beat_length_;
  std::optional<int> week_;
};

}  // namespace crosstown::midi
