// A note, with all that any player needs to perform it and the reason that it sounds.
#pragma once

#include <optional>

#include "core/id.hpp"
#include "core/time.hpp"
#include "score/layer.hpp"
#include "theory/pitch.hpp"

namespace crosstown::score {

using NoteId = Id<struct NoteKind>;

struct Vibrato {
  double hertz = 0;
  /// The swing to either side.
  double cents = 0;
  /// The time for the swing to fall to a third, or zero to sustain.
  Micros settling;
};

struct Tremolo {
  double hertz = 0;
  /// The gain dips from 1 to 1 - depth.
  double depth = 0;
};

/// A slide into the note's pitch from its onset.
struct Portamento {
  double from_cents = 0;
  Frames length;
};

/// The event that a note answers.
struct Cause {
  std::int64_t event_line = 0;
  Frames delay;
};

enum class HornReason { light, tailgating, impatient };
constexpr auto names_of(HornReason /*unused*/) { return name_array("light", "tailgating", "impatient"); }

struct Honk {
  CarId car;
  HornReason reason = HornReason::impatient;
};

struct Note {
  NoteId id;
  Layer layer = Layer::pad;
  Sound sound = Sound::warm_pad;
  /// Until the fade-out begins. Empty if held until a Release.
  std::optional<Frames> length;
  /// Empty if unpitched: the sound then plays as built, shifted by `cents`.
  std::optional<theory::Pitch> pitch;
  double cents = 0;
  double gain = 1;
  /// From -1 (left) to 1 (right).
  double pan = 0;
  bool reverse = false;
  Frames fade_in;
  Frames fade_out;
  /// How far into the sound to begin, so that copies of one loop do not move together.
  Micros skip;
  Vibrato vibrato;
  Tremolo tremolo;
  Portamento portamento;

  GroupId group;
  /// The grid that the onset waited for.
  std::optional<BeatTicks> grid;
  std::optional<Cause> cause;
  std::optional<Honk> honk;
};

}  // namespace crosstown::score
