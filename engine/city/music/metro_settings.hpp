// The scenario keys under `music.metro`. docs/composing/metro.md explains each.
#pragma once

#include "instruments/instrument.hpp"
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

}  // namespace crosstown::city
