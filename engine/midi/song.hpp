// The notes of a Standard MIDI File, as they are found: formats 0, 1 and 2, in ticks or SMPTE time, bare or
// in RMID.
#pragma once

#include <string_view>
#include <vector>

#include "midi/track.hpp"

namespace crosstown::midi {

/// In the file's own division.
using FileTicks = Count<struct FileTickUnit>;

struct SongNote {
  int track = 0;
  Channel channel = 0;
  int pitch = 0;
  int velocity = 0;
  FileTicks start;
  /// The end of its track, if nothing ends it sooner.
  FileTicks end;
  Micros time;
};

struct Song {
  /// By time, and then as they stand in the file.
  std::vector<SongNote> notes;
};

/// Throws an Error with the byte offset of any fault.
Song read_song(std::string_view bytes);

}  // namespace crosstown::midi
