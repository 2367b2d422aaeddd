// Cues are what the music tells its players: the synth, the MIDI file and the timing log.
#pragma once

#include <variant>

#include "core/beat_clock.hpp"
#include "score/note.hpp"
#include "theory/rhythm.hpp"
#include "theory/voicing.hpp"

namespace crosstown::score {

struct TempoChange {
  Tempo tempo;
};

enum class HarmonyCause { start, destination, connection, day, overdue, week, night, script, edit, screen };
constexpr auto names_of(HarmonyCause /*unused*/) {
  return name_array("start", "destination", "connection", "day", "overdue", "week", "night", "script", "edit",
                    "screen");
}

enum class Outcome { set, found, timeout, transposed };
constexpr auto names_of(Outcome /*unused*/) { return name_array("set", "found", "timeout", "transposed"); }

struct SearchReport {
  int asked = 0;
  int common = 0;
  int attempts = 0;
};

struct HarmonyChange {
  HarmonyCause cause;
  Outcome outcome;
  theory::Scale scale;
  theory::Window window;
  std::optional<SearchReport> search;
};

struct RhythmChange {
  Layer layer;
  GroupId group;
  theory::Rhythm rhythm;
};

enum class ReleaseReason { harmony, replaced, stolen, stopped, ending };
constexpr auto names_of(ReleaseReason /*unused*/) {
  return name_array("harmony", "replaced", "stolen", "stopped", "ending");
}

/// Ends a held note, or fades any note early. It never makes a note last longer.
struct Release {
  NoteId id;
  ReleaseReason why;
  Frames fade;
};

/// Moves a sounding note to new values.
struct Ramp {
  NoteId id;
  Frames length;
  double cents = 0;
  double gain = 1;
  double pan = 0;
};

enum class DropReason { voice_limit, unison };
constexpr auto names_of(DropReason /*unused*/) { return name_array("voice_limit", "unison"); }

struct Drop {
  Layer layer;
  DropReason why;
  GroupId group;
};

/// Where the effects of the whole mix are to go. The defaults leave it as it is.
struct Effects {
  double low_pass_hertz = 20'000;
  double high_pass_hertz = 20;
  /// From 0 to 1.
  double echo = 0;

  friend bool operator==(const Effects&, const Effects&) = default;
};

/// Bends the pitch of every voice away and back.
struct Bend {
  double cents = 0;
  Frames length;
};

/// Brings the whole mix to silence at the end.
struct FadeOut {
  Frames length;
};

struct CityReport {
  int week = 0;
  int day = 0;
  int hour = 0;
  bool night = false;
  std::int64_t requests = 0;
  int cars = 0;
  int stopped = 0;
  std::int64_t score = 0;
};

struct Cue {
  BeatTicks beat;
  Frames frame;
  std::variant<TempoChange, HarmonyChange, RhythmChange, Note, Release, Ramp, Drop, Effects, Bend, FadeOut,
               CityReport>
      what;
};

class Player {
 public:
  virtual ~Player() = default;
  /// Cues arrive in the order of their time.
  virtual void play(const Cue& cue) = 0;
};

/// The totals of a finished piece. They come from the score, so they are the same with or without audio.
struct Summary {
  Frames length;
  std::int64_t notes = 0;
  int peak_voices = 0;
  std::int64_t score = 0;
  bool game_over = false;
};

}  // namespace crosstown::score
