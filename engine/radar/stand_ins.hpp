// The built-in sounds that stand in for General MIDI's.
#pragma once

#include "midi/song.hpp"
#include "score/cue.hpp"

namespace crosstown::radar {

/// Its layer, sound and pitch, and its place and level among the other stand-ins.
score::Note stand_in_for(const midi::SongNote& written);

}  // namespace crosstown::radar
