// Keeps sounding notes in step with their parts' controllers.
#pragma once

#include <map>

#include "radar/band.hpp"

namespace crosstown::radar {

class RampQueue {
 public:
  explicit RampQueue(SampleRate rate)
      : glide_(rate.frames(seconds(0.005))), least_gap_(rate.frames(seconds(0.002))) {}

  /// Of a note that sounds from `start` until `end`.
  void follow(score::NoteId id, const Placing& placing, Frames start, Frames end);
  /// Plays the ramps that lie before `end` and have not been played.
  void play_until(Frames end, score::CueSink& sink);

 private:
  struct Follower {
    Placing placing;
    Frames end;
  };

  /// A jump would click.
  Frames glide_;
  /// However dense the controllers are, a note costs no more than this allows.
  Frames least_gap_;
  /// Each note, by its next ramp.
  std::map<std::pair<Frames, score::NoteId>, Follower> waiting_;
};

}  // namespace crosstown::radar
