// Writes cues as a format 1 Standard MIDI File.
#pragma once

#include <vector>

#include "midi/conductor_track.hpp"
#include "midi/track_layout.hpp"

namespace crosstown::midi {

class ScoreWriter final : public score::CueSink {
 public:
  ScoreWriter(std::string_view title, const Timeline& timeline)
      : timeline_(timeline), conductor_(title, timeline), layout_(timeline.rate()) {}

  void play(const score::Cue& cue) override;
  void finish(Frames length, ByteSink& sink);

 private:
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

  void add_onset(const score::Note& note, const score::Cue& cue);
  void release(const score::Release& release, Frames frame);
  void follow_tempo();
  void move_on_to(BeatTicks next);
  void write_instant();
  void write_offs_until(BeatTicks at);

  const Timeline& timeline_;
  ConductorTrack conductor_;
  TrackLayout layout_;
  std::vector<Sounding> sounding_;
  /// Notes of one instant wait until it is complete, since one may need another track's note ended before it.
  std::vector<Onset> onsets_;
  BeatTicks instant_;
};

}  // namespace crosstown::midi
