// A Standard MIDI File, as it is found: formats 0, 1 and 2, in ticks or SMPTE time, bare or in RMID.
#pragma once

#include <filesystem>
#include <string>

#include "core/error.hpp"
#include "midi/tempo_map.hpp"
#include "midi/track.hpp"

namespace crosstown::midi {

struct SongNote {
  /// From 0.
  int track = 0;
  Channel channel = 0;
  int pitch = 0;
  int velocity = 0;
  SongTicks start;
  /// The end of its track, if nothing ends it sooner.
  SongTicks end;
  Micros time;
  int program = 0;
};

struct Marker {
  SongTicks start;
  int track = 0;
  std::string text;
};

/// A time signature, which begins a bar.
struct Metre {
  SongTicks start;
  int numerator = 4;
  int denominator = 4;
};

/// Each list is in order of time, and then as it stands in the file.
struct Song {
  TempoMap tempo;
  std::vector<SongNote> notes;
  std::vector<Marker> markers;
  std::vector<Metre> metres;
  /// One a track; "track 3" for one that has none. All text is valid UTF-8.
  std::vector<std::string> track_names;
};

/// Throws an Error with the byte offset of any fault.
Song read_song(std::string_view bytes, const Warn& warn = ignore_warning);
Song load_song(const std::filesystem::path& path, const Warn& warn);

}  // namespace crosstown::midi
