// Plays a song's messages through its parts, to learn how each note is to sound.
#pragma once

#include <cstdint>
#include <vector>

#include "midi/song.hpp"

namespace crosstown::midi {

enum class Standard { general_midi, gs, xg };

/// What a song says to its parts, apart from the notes.
struct PartMessage {
  enum class Kind : std::uint8_t { reset, drum_mode, program, control, bend, pressure };

  Kind kind = Kind::control;
  /// A reset is for all the channels of the port.
  PortChannel part;
  /// Of a controller.
  int number = 0;
  /// A reset's is a Standard, and a bend's has 14 bits.
  int value = 0;
  SongTicks start;
};

/// Sets the song's `changes`, and each note's `patch` and `damped`. The notes must be in order of time.
/// A pedal that is never lifted holds until `song_end`.
void follow_parts(std::vector<PartMessage> messages, SongTicks song_end, Song& song);

}  // namespace crosstown::midi
