// A written line of music.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/meter.hpp"
#include "theory/key.hpp"

namespace crosstown::theory {

struct PhraseNote {
  /// From the first bar line, so negative in a pickup.
  BeatTicks at;
  BeatTicks length;
  Pitch pitch = 60;
  /// In place of `pitch`, which the key then gives.
  std::optional<Degree> degree;
  /// A factor on the layer's velocity.
  double stress = 1;
  /// From a MIDI file, in place of the layer's.
  std::optional<int> velocity;
};

struct Phrase {
  /// In order of time, and the notes of a chord from the lowest up.
  std::vector<PhraseNote> notes;
  /// From the first bar line.
  BeatTicks length;
  BeatTicks pickup;
  /// Where the text has a |, after the pickup's.
  std::vector<BeatTicks> bar_lines;
  /// Of the bars that it was written in, if that is known.
  std::optional<BeatTicks> bar_length;

  bool is_in_degrees() const { return !notes.empty() && notes.front().degree; }
  /// What is wrong with its bar lines in this metre, if anything.
  std::optional<std::string> fault_in(const Meter& meter) const;
  /// With a pitch for each degree.
  Phrase in(Key key) const;
};

/// Reads text such as "pickup G4 | C5:1.5 D5:0.5 E5! | [C5 E5 G5]:2 r". docs/composing/writing.md has the
/// notation. Throws an Error that names the word at fault.
Phrase parse_phrase(std::string_view text);

}  // namespace crosstown::theory
