#pragma once

// What a listener is told: a note, beat or bar of a city's music, or a beat or marker of a song.
#include <cstdint>
#include <functional>
#include <string_view>

namespace crosstown {

struct Moment {
  /// For a city: the note's layer, "beat", "bar", "harmony", "section" or "scenario". Valid for as long as
  /// what told of it, as is the label.
  std::string_view track;
  /// For a city: the note's sound, or the name of the chord, scale, section or scenario. For a song: a
  /// marker's text, or a payload that is a label.
  std::string_view label;
  /// From the start of the audio, and from the start of the block that holds it.
  std::int64_t frame = 0;
  int offset = 0;
  /// From 0.
  double beat = 0;
  /// A MIDI note, or -1 for none. A harmony gives its root, from C4 up.
  int pitch = -1;
  double gain = 0;
  /// From -1 (left) to 1 (right).
  double pan = 0;
  /// The colour group, or -1 for none.
  int group = -1;
  /// For a song: the number that its track gives the beat.
  double payload = 0;
  /// For a harmony, a section or a scenario: the scale then in force, as a bit for each pitch class from C.
  int tones = 0;
};

/// Called inside the block call, so it must not block or throw.
using Listener = std::function<void(const Moment&)>;

}  // namespace crosstown
