// The score of a live game as it came out, for the MIDI file and the timing log. A pause becomes whole bars
// that last as long as it did, so that frames and beats still agree, and bar lines stay on the music's own.
#pragma once

#include <deque>
#include <map>

#include "core/timeline.hpp"
#include "scenario/scenario.hpp"
#include "score/cue.hpp"

namespace crosstown::tools {

class PlayedScore final : public score::CueSink {
 public:
  /// `music` must outlive it.
  PlayedScore(const Timeline& music, score::Layers layers);

  void add_sink(score::CueSink& sink) { sinks_.push_back(&sink); }
  /// Of the output, as far as it has been written.
  const Timeline& timeline() const { return timeline_; }

  /// It takes the music's cues, some time before they are written.
  void play(const score::Cue& cue) override { music_cues_.push_back(cue); }
  /// Before any cue: the output begins at this frame of the music, and leaves out the notes that began
  /// before.
  void begin_at(Frames frame);
  /// `at` is a frame of the music, and all before it has been written.
  void stand_still(Frames at, Frames length);
  /// At a frame of the output. The cues count from 0, and point into `owner`.
  void add_sound(Frames at, std::vector<score::Cue> cues,
                 const std::shared_ptr<const scenario::Scenario>& owner);
  /// Up to these frames of the music and of the output.
  void write_before(Frames music, Frames output);

 private:
  struct Entry {
    score::Cue cue;
    /// Only for a cue of an instant sound, whose beat is not known until it is written.
    std::shared_ptr<const scenario::Scenario> owner;
  };

  const Timeline& music_;
  Timeline timeline_;
  score::Layers layers_;
  std::vector<score::CueSink*> sinks_;
  std::deque<score::Cue> music_cues_;
  std::multimap<Frames, Entry> due_;
  /// What the pauses so far have added.
  Frames frames_held_;
  BeatTicks beats_held_;
  /// In the music, for an output that begins within a bar.
  std::optional<BeatTicks> first_bar_line_;
  /// Far from those of the music.
  int next_id_ = 1'000'000'000;
};

}  // namespace crosstown::tools
