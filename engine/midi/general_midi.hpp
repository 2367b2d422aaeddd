// The General MIDI stand-in for each sound.
#pragma once

#include "score/layer.hpp"

namespace crosstown::midi {

struct StandIn {
  /// From 0. For a note with a pitch.
  int program;
  /// On the drum channel. For a note without one.
  int drum_key;
};

StandIn stand_in_for(score::Sound sound);

}  // namespace crosstown::midi
