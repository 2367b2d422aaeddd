// The keys that the city adds under `music`. docs/composing/music.md and metro.md explain each.
#pragma once

#include "composer/settings.hpp"
#include "core/maths.hpp"
#include "theory/values.hpp"

namespace crosstown::city {

using instruments::Sound;
using theory::WrittenPitch;

/// Rows of notes. A scenario may write a single row without its outer list.
struct Sequences {
  std::vector<std::vector<WrittenPitch>> rows;
};

/// A bass note, which has no octave, under some tones.
struct WrittenChord {
  theory::PitchClass bass;
  std::vector<WrittenPitch> tones;

  void keep(auto& state) { state("bass tones", bass, tones); }
};

void read(const Field& field, Sequences& sequences);
void describe(const Sequences& sequences, Declaration& key);
void read(const Field& field, WrittenChord& chord);
void describe(const WrittenChord& chord, Declaration& key);

struct MetroWeek {
  Sequences sequences;
  std::vector<theory::PitchClass> bass;
  std::optional<WrittenChord> week_end;
  std::optional<WrittenChord> game_over;

  void keys(auto& key) {
    key("sequences", sequences, "Rows of notes, along which the window slides.");
    key("bass", bass, "The bass notes, without octaves, taken in turn.");
    key("week_end", week_end, "The chord of the week-end screen, with its bass first.");
    key("game_over", game_over, "The chord of a lost game, with its bass first.");
  }
};

/// Where in the beat a pulse of one length may come in.
struct Entry {
  BeatTicks length;
  std::vector<BeatTicks> offsets{{}};

  void keys(auto& key) {
    key("length", length, "The length of a pulse.", Range{0, 64});
    key("offsets", offsets, "Where after the beat a pulse of that length may come in.", Range{0, 64});
  }
};

inline constexpr Range any_pulse{1.0 / 16, 64};

struct MetroSettings {
  /// With none, the city uses the chord network.
  std::vector<MetroWeek> weeks;
  std::vector<int> assignments{0, 0, 0, 0, 0};
  std::vector<int> order;
  bool shuffle = false;
  bool pedal_bass = true;
  std::vector<theory::Semitones> transpositions{0};
  BeatTicks rest = beats(8);

  std::vector<BeatTicks> lengths{beats(2), beats(1.5), beats(1), beats(0.75), beats(0.5)};
  std::vector<Entry> entries;
  Share swing;
  BeatTicks swing_from;
  BeatTicks swing_to = beats(0.5);
  Share octave_chance;
  std::vector<Micros> fade_ins{seconds(0.3), {}, seconds(0.15), {}};
  std::optional<int> voice_limit;
  Micros steal_fade = seconds(0.6);
  Sound house_sound = &sounds::felt_mallet;
  Sound destination_sound = &sounds::marimba;
  Sound expanded_sound = &sounds::kalimba;
  Sound station_sound = &sounds::glass;
  bool kick = false;

  int flam_limit = 3;
  BeatTicks request_flam = one_beat / 6;
  BeatTicks delivery_flam = one_beat / 4;
  BeatTicks delivery_grid = one_beat;

  void keys(auto& key) {
    key("weeks", weeks, "The notes of each week. They loop. With none, the city uses the chord network.");
    key("assignments", assignments,
        "A sequence for each line. A number past the week's sequences wraps, and so do further lines.",
        Range{0, 255, "from 0"});
    key("order", order, "The order of the weeks.", Range{0, 1023, "from 0"});
    key("shuffle", shuffle, "Whether each week's notes are drawn at random.");
    key("pedal_bass", pedal_bass,
        "Whether the bass moves only with the window. If not, each new or upgraded destination moves it "
        "too.");
    key("transpositions", transpositions, "The seed draws one of these for the whole piece.",
        Range{-12, 12, "semitones"});
    key("rest", rest, "The least time between slides of the window.", Range{0, 4096});
    key("lengths", lengths, "The lengths that new lines pulse at, taken there and back.", any_pulse);
    key("entries", entries, "Where after the beat a pulse of each length may come in.");
    key("swing", swing, "How late every second pulse comes, or every third of a triplet.", any_share);
    key("swing_from", swing_from, "The shortest pulse that swings.", Range{0, 64});
    key("swing_to", swing_to, "The longest pulse that swings.", Range{0, 64});
    key("octave_chance", octave_chance, "The chance that a pulse is an octave up.", any_share);
    key("fade_ins", fade_ins,
        "How long a pulse takes to swell: when paused, at normal speed, paused from fast, and when fast.",
        Range{0, 10});
    key("voice_limit", voice_limit,
        "How many pulses may ring before the oldest fades. With none, it is one a line.",
        Range{1, 1024, "voices"});
    key("steal_fade", steal_fade, "How long that oldest pulse takes to fade.", Range{0, 10});
    key("house_sound", house_sound, "The sound of a step on a house.");
    key("destination_sound", destination_sound, "The sound of a step on a destination.");
    key("expanded_sound", expanded_sound, "The sound of a step on an upgraded destination.");
    key("station_sound", station_sound, "The sound of a step on a station.");
    key("kick", kick, "Whether a kick drum plays on every beat.");
    key("flam_limit", flam_limit, "How many requests or deliveries fan out in one flam.",
        Range{0, 64, "strokes"});
    key("request_flam", request_flam, "The time between the strokes of requests that come within one beat.",
        Range{1.0 / 480, 4});
    key("delivery_flam", delivery_flam,
        "The time between the strokes of deliveries that come within one step of their grid.",
        Range{1.0 / 480, 4});
    key("delivery_grid", delivery_grid, "The grid that deliveries wait for.", Range{1.0 / 480, 64});
  }
};

void read(const Field& field, MetroSettings& metro);

/// A setting that may move as the game goes on.
struct Arc {
  double from = 0;
  double to = 0;

  /// `progress` runs from 0 to 1.
  double at(double progress) const { return maths::blend(from, to, progress); }
};

void read(const Field& field, Arc& arc, Range range);
void describe(Arc arc, Declaration& key);

/// How likely each occasion is to bring a change.
struct Occasions {
  Share destination;
  Share connection;
  Share day;
  BeatTicks rest;

  void keys(auto& key) {
    key("destination", destination,
        "The chance that a new destination brings a change, on the next bar line.", any_share);
    key("connection", connection, "The chance that a new connection brings a change.", any_share);
    key("day", day, "The chance that a new day brings a change.", any_share);
    key("rest", rest, "The least time between changes.", Range{0, 4096});
  }
};

enum class Redraw { one, all };
constexpr auto names_of(Redraw /*unused*/) { return name_array("one", "all"); }

enum class Order { random, in_order };
constexpr auto names_of(Order /*unused*/) { return name_array("random", "in_order"); }

struct MusicKeys {
  Occasions chord_changes{percent(70), percent(25), percent(50), beats(16)};
  Share week_transposes = percent(50);
  std::vector<theory::Rhythm> rhythms = theory::rhythms_named("duplets");
  Occasions rhythm_changes{percent(50), percent(15), percent(40), beats(16)};
  Redraw redraw = Redraw::one;
  Order redraw_order = Order::random;
  int arc_weeks = 5;
  MetroSettings metro;

  static const MusicKeys& in(const composer::Settings& settings) { return settings.added.of<MusicKeys>(); }

  void keys(auto& key) {
    key("chord_changes", chord_changes, "When the chord changes.");
    key("week_transposes", week_transposes,
        "The chance that a new week moves everything by a step, a third or a fourth.", any_share);
    key("rhythms", rhythms, "What the colour groups draw their rhythms from.");
    key("rhythm_changes", rhythm_changes, "When rhythms are drawn again.");
    key("redraw", redraw, "Whether one group or all of them get a new rhythm.");
    key("redraw_order", redraw_order, "Whether groups and rhythms are taken at random or in order.");
    key("arc_weeks", arc_weeks, "How long a value written as {from: A, to: B} takes to move.",
        Range{1, 1000, "weeks"});
    key.fixed("metro", metro, "Written notes in place of the chord network, in the manner of Mini Metro.");
  }
};

/// Under `music.effects`.
struct EffectKeys {
  bool night_lift = true;
  Share night_echo = percent(100);
  double screen_low_pass = 1000;
  double edit_low_pass = 2400;
  double bend = 50;

  static const EffectKeys& in(const composer::Settings& settings) {
    return settings.effects.added.of<EffectKeys>();
  }

  void keys(auto& key) {
    constexpr Range audible{20, 20'000, "hertz"};
    key("night_lift", night_lift,
        "Whether night lifts the pitched layers by 27/16, which is nine semitones and 5.9 cents.");
    key("night_echo", night_echo, "How much of each layer's echo send is heard at night.", any_share);
    key("screen_low_pass", screen_low_pass, "The low-pass behind a menu or the week-end screen.", audible);
    key("edit_low_pass", edit_low_pass, "The low-pass while roads are edited.", audible);
    key("bend", bend,
        "How far a pause bends the whole mix for a moment. Menus, zooms and falling trees bend it less.",
        Range{0, 200, "cents"});
  }
};

extern const composer::HarmonySource metro_source;

}  // namespace crosstown::city
