// The controllers of one part of a MIDI file, from which any stretch can be played by itself.
#pragma once

#include <map>

#include "midi/song.hpp"
#include "theory/phrase.hpp"

namespace crosstown::composer {

class ControlLanes {
 public:
  ControlLanes(const midi::Song& song, midi::PortChannel part);

  /// Each controller as it stands at `from`, and then each move before `to`, in order of time.
  std::vector<theory::PhraseControl> between(BeatTicks from, BeatTicks to) const;
  std::vector<theory::Controller> controllers() const;
  double value_at(theory::Controller which, BeatTicks tick) const;

 private:
  std::map<theory::Controller, std::vector<theory::PhraseControl>> lanes_;
};

}  // namespace crosstown::composer
