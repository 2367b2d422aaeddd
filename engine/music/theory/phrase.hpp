// A written line of music.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/meter.hpp"
#include "theory/controller.hpp"
#include "theory/dynamics.hpp"
#include "theory/key.hpp"

namespace crosstown::theory {

struct PhraseNote {
  /// From the first bar line, so negative in a pickup.
  BeatTicks at;
  BeatTicks length;
  Pitch pitch = 60;
  /// In place of `pitch`, which the key then gives.
  std::optional<Degree> degree;
  /// A factor on the layer's velocity. It has the dynamic in it, unless the phrase keeps those apart.
  double stress = 1;
  /// From a MIDI file, in place of the layer's.
  std::optional<int> velocity;
  /// Empty for the layer's own.
  std::string articulation;
  /// A slur joins it to the note before, and to the next.
  bool is_slurred = false;
  bool slurs_on = false;
};

struct PhraseControl {
  BeatTicks at;
  Controller controller;
  /// Empty to put it back where the instrument has it.
  std::optional<double> value;
  /// It is a bend from a file that gives no range, so it goes as far as the instrument's own wheel.
  bool is_by_wheel = false;
  /// It is a written Ped, which lifts the pedal first if that is down.
  bool is_mark = false;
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
  /// In order of time.
  std::vector<PhraseControl> controls;
  /// Null unless it has a hairpin.
  std::shared_ptr<const Dynamics> dynamics;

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
