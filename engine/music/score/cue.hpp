// Cues are what the music tells the synth, the MIDI file and the timing log.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <variant>

#include "core/meter.hpp"
#include "core/text_formats.hpp"
#include "core/time.hpp"
#include "core/types.hpp"
#include "instruments/instrument.hpp"
#include "score/clip_course.hpp"
#include "score/layer.hpp"
#include "score/mix.hpp"
#include "theory/chord.hpp"
#include "theory/pitch.hpp"
#include "theory/rhythm.hpp"
#include "theory/voicing.hpp"

namespace crosstown::score {

// A note, with all that any player needs to perform it and the reason that it sounds.

using instruments::Sound;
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

/// What an extension has to say in the timing log.
struct Annotation {
  virtual ~Annotation() = default;
  virtual void write(JsonLine& line) const = 0;
};

/// Null if there is none of that kind.
template <class Kind>
const Kind* annotation_of(const auto& holder) {
  return dynamic_cast<const Kind*>(holder.annotation.get());
}

struct Note {
  NoteId id;
  const Layer* layer = nullptr;
  Sound sound = &sounds::warm_pad;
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
  std::shared_ptr<const Annotation> annotation;
  /// The phrase that it comes from, and what was done to that, if anything.
  std::string phrase;
  std::string_view treatment;
  /// Where it stands in that phrase. A pickup is before 0.
  std::optional<BeatTicks> place_in_phrase;
  /// Its pitch is the composer's own, so neither the harmony nor the night may touch it.
  bool is_written = false;
  /// It ends by the sound's own release, if the sound has one, even where that is shorter than `fade_out`.
  bool lets_go = false;
  /// It chooses among the sound's zones. If it is empty, the gain gives it.
  std::optional<int> velocity;
  /// For a note with no pitch, the key of a kit that it strikes, in place of the sound's own.
  std::optional<int> drum_key;
  /// How far the tuning puts its pitch from the tempered one, in cents. No ramp changes that.
  double tuning = 0;
  /// Whose controllers it follows, where a layer has several players. It is a MIDI channel from 0.
  int part = 0;
  /// A slur joins it to the note before, and to the next.
  bool is_slurred = false;
  bool slurs_on = false;
  /// Null for the sound's usual one.
  const instruments::KeySwitch* articulation = nullptr;
};

/// Moves a controller, for the notes that sound and for those to come.
struct Control {
  const Layer* layer = nullptr;
  int part = 0;
  theory::Controller controller = 0;
  /// Empty to put it back where the instrument has it.
  std::optional<double> value;
  /// How long the notes that sound take to follow.
  Frames glide;
  /// It leaves alone the notes whose keys have come up.
  bool spares_tails = false;
  /// The layer's own, which may have zones that a controller starts.
  Sound sound = nullptr;

  bool is_pedal() const {
    return controller == theory::controller::sustain || controller == theory::controller::sostenuto;
  }
  bool presses() const { return value >= theory::half_way; }
};

/// A key that comes up this near to a pedal or to the next note has come up with it.
inline constexpr Micros same_instant = seconds(0.001);

/// With the tuning of its sound worked into its pitch and cents. Only the synth takes it without.
inline Note as_heard(Note note) {
  const int semitones =
      note.pitch ? std::clamp(static_cast<int>(note.sound->tune / 100), -*note.pitch, 127 - *note.pitch) : 0;
  if (note.pitch) *note.pitch += semitones;
  note.cents += note.sound->tune - 100 * semitones;
  return note;
}

// General MIDI's level goes with the square of the velocity.
inline constexpr double loudest_gain = 0.6;

constexpr double gain_for(double velocity) { return loudest_gain * (velocity / 127) * (velocity / 127); }

inline int velocity_for(double gain) {
  return static_cast<int>(
      std::clamp<std::int64_t>(nearest_whole(127 * std::sqrt(gain / loudest_gain)), 1, 127));
}

using ClipId = Id<struct ClipKind>;

enum class ClipStep {
  entry,
  lap,
  stinger,
  /// The voice takes another course, as when it hands over to the next lap.
  change,
  /// The same, since its layer leaves it.
  stop
};
constexpr auto names_of(ClipStep /*unused*/) {
  return name_array("entry", "lap", "stinger", "change", "stop");
}

/// A voice that plays a recording. A later cue with its id takes the place of this one.
struct Clip {
  ClipId id;
  const Layer* layer = nullptr;
  /// As it was written.
  std::string name;
  ClipAudio audio;
  ClipCourse course;
  ClipStep step = ClipStep::entry;
  /// How far past its cue's tick it opens, in beats, since a pickup keeps the time of the bar that it leads
  /// to.
  double beats_late = 0;
  std::optional<Cause> cause;

  bool begins() const { return step < ClipStep::change; }
};

/// The parts of clips that the music may go to at a moment's notice, the likeliest first.
struct ClipsAhead {
  struct Part {
    ClipAudio audio;
    Frames from;
    Frames length;
    /// The next of these will follow on from it.
    bool moves = false;
  };
  std::vector<Part> parts;
};

/// Fades a layer's notes in or out at equal power.
struct LayerFade {
  const Layer* layer;
  /// Empty to go on from where it is.
  std::optional<double> from;
  double to;
  Frames length;
};

struct TempoChange {
  Tempo tempo;
};

/// It begins a bar, even where that cuts the last one short.
struct MeterChange {
  Meter meter;
};

enum class SectionCause { start, bars, condition, resumed, script, signal, event, transition, loop };

constexpr auto names_of(SectionCause /*unused*/) {
  return name_array("start", "bars", "condition", "return", "script", "signal", "event", "transition",
                    "loop");
}

struct SectionChange {
  std::string name;
  SectionCause cause;
  /// The condition or the call behind it, as a clause: "danger was 0.7 or more". A via has that of the change
  /// that it leads to.
  std::string reason;
  /// The event that called for it, if one did.
  std::optional<Cause> call;
};

/// The value that a parameter sets out for.
struct ParameterChange {
  std::string name;
  double value;
};

struct ScenarioChange {
  std::string name;
};

/// Fades the whole mix out, holds it silent, and fades it in again, each for this long.
struct Pause {
  Frames fade;
};

/// Only in the files of a render: the music is silent for this long, and then goes on as it was.
struct Standstill {
  Frames length;
};

struct SignalHeard {
  std::string name;
};

/// A word for the log, such as "start", "progression" or "cadence".
using HarmonyCause = std::string_view;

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
  std::optional<theory::Chord> chord;
  theory::Key key;

  theory::Spelling spelling() const {
    if (chord) return chord->spelling_in(key);
    theory::Spelling names(key);
    names.use(key.tonic, scale);
    return names;
  }

  std::string scale_name() const { return spelling().name_of(scale); }
};

struct RhythmChange {
  const Layer* layer;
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

enum class DropReason { voice_limit, unison, clash };
constexpr auto names_of(DropReason /*unused*/) { return name_array("voice_limit", "unison", "clash"); }

struct Drop {
  const Layer* layer;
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

/// How a change to the mixer is made.
struct MixMove {
  Frames length;
  /// It is one small step of many, which the log leaves out.
  bool is_passing = false;
};

struct StripChange {
  const Layer* layer;
  StripLevels levels;
  MixMove move;
};

/// For a bus, or for the whole mix.
struct BusChange {
  std::string bus;
  StripLevels levels;
  MixMove move;
};

struct RoomChange {
  Room room;
  MixMove move;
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

/// A line of an extension's own.
struct Remark {
  std::string_view type;
  std::shared_ptr<const Annotation> annotation;
  /// For the MIDI file, which leaves out one that is the same as the last.
  std::string marker;
};

struct Cue {
  BeatTicks beat;
  Frames frame;
  std::variant<TempoChange, HarmonyChange, RhythmChange, Note, Release, Ramp, Drop, Effects, Bend, FadeOut,
               Remark, MeterChange, SectionChange, ParameterChange, SignalHeard, StripChange, RoomChange,
               ScenarioChange, Pause, Clip, ClipsAhead, LayerFade, Control, BusChange, Standstill>
      what;
};

class CueSink {
 public:
  virtual ~CueSink() = default;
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
