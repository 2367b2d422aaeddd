// Shares the sixteen channels of a port among layers, as their rows ask.
#pragma once

#include <array>

#include "midi/controls.hpp"
#include "midi/track.hpp"
#include "score/cue.hpp"

namespace crosstown::midi {

class Channels {
 public:
  /// A note with a channel to itself keeps it until `silent_at`, so that the next does not bend its tail.
  Channel assign(const score::Note& note, BeatTicks silent_at);
  /// Such a note has been cut short.
  void free_early(Channel channel, BeatTicks silent_at);

  /// Writes whatever `note` needs changed on its channel: bend range, program, pan, bend and portamento.
  void prepare(Track& track, BeatTicks at, Channel channel, const score::Note& note, SampleRate rate);

 private:
  struct State {
    /// A DAW plays each track alone, so a track cannot rely on what another has set.
    const Track* set_by = nullptr;
    bool has_bend_range = false;
    int program = -1;
    int pan = -1;
    int bend = -1;
    BeatTicks free_at;
  };

  std::array<State, 16> states_;
};

}  // namespace crosstown::midi
