// The scenario keys under `music`. docs/music.md explains each.
#pragma once

#include "composer/metro/settings.hpp"
#include "core/beat_clock.hpp"
#include "score/cue.hpp"
#include "theory/quality.hpp"

namespace crosstown::composer {

/// How likely each occasion is to bring a change.
struct Occasions {
  Share destination;
  Share connection;
  Share day;
  BeatTicks rest;

  void keys(auto& key) {
    key("destination", destination, any_share);
    key("connection", connection, any_share);
    key("day", day, any_share);
    key("rest", rest, Range{0, 4096});
  }
};

/// The qualities that a search draws from.
struct Buckets {
  std::vector<theory::Quality> day{theory::quality_named("Penta Chromodal")};
  std::vector<theory::Quality> night = day;
};

enum class Redraw { one, all };
constexpr auto names_of(Redraw /*unused*/) { return name_array("one", "all"); }

enum class Order { random, in_order };
constexpr auto names_of(Order /*unused*/) { return name_array("random", "in_order"); }

struct EffectSettings {
  bool night_lift = true;
  Share night_echo = percent(100);
  Share echo;
  double low_pass = score::Effects{}.low_pass_hertz;
  double high_pass = score::Effects{}.high_pass_hertz;
  double screen_low_pass = 1000;
  double edit_low_pass = 2400;
  double bend = 50;

  void keys(auto& key) {
    constexpr Range audible{20, 20'000};
    key("night_lift", night_lift);
    key("night_echo", night_echo, any_share);
    key("echo", echo, any_share);
    key("low_pass", low_pass, audible);
    key("high_pass", high_pass, audible);
    key("screen_low_pass", screen_low_pass, audible);
    key("edit_low_pass", edit_low_pass, audible);
    key("bend", bend, Range{0, 200});
  }
};

struct Settings {
  Tempo tempo;
  /// Drawn from the seed if empty.
  std::optional<theory::PitchClass> key;
  Buckets qualities;
  /// One less than the number of groups if empty.
  std::optional<int> common_tones;
  bool exact_tones = false;
  int weeks_per_tone = 2;
  double tension = 0.4;
  Occasions chord_changes{percent(70), percent(25), percent(50), one_bar * 4};
  Micros longest_chord = seconds(45);
  Share key_change = percent(45);
  Share week_transposes = percent(50);
  std::vector<theory::Rhythm> rhythms = theory::rhythms_named("duplets");
  Occasions rhythm_changes{percent(50), percent(15), percent(40), one_bar * 4};
  Redraw redraw = Redraw::one;
  Order redraw_order = Order::random;
  int arc_weeks = 5;
  int voice_limit = 512;
  EffectSettings effects;
  PadSettings pads;
  PulseSettings pulses;
  BassSettings bass;
  DrumSettings drums;
  HornSettings horns;
  EngineSettings engines;
  TrainSettings trains;
  WarningSettings warnings;
  InterfaceSettings ui;
  ChordSettings chords;
  MetroSettings metro;

  void keys(auto& read) {
    read("tempo", tempo, Range{20, 300});
    read("key", key);
    read("qualities", qualities);
    read("common_tones", common_tones, Range{1, 12});
    read("exact_tones", exact_tones);
    read("weeks_per_tone", weeks_per_tone, Range{0, 1000});
    read("tension", tension, any_share);
    read("chord_changes", chord_changes);
    read("longest_chord", longest_chord, Range{1, 86'400});
    read("key_change", key_change, any_share);
    read("week_transposes", week_transposes, any_share);
    read("rhythms", rhythms);
    read("rhythm_changes", rhythm_changes);
    read("redraw", redraw);
    read("redraw_order", redraw_order);
    read("arc_weeks", arc_weeks, Range{1, 1000});
    read("voice_limit", voice_limit, Range{1, limits::voices});
    read("effects", effects);
    read("pads", pads);
    read("pulses", pulses);
    read("bass", bass);
    read("drums", drums);
    read("horns", horns);
    read("engines", engines);
    read("trains", trains);
    read("warnings", warnings);
    read("ui", ui);
    read("chords", chords);
    read("metro", metro);
  }
};

}  // namespace crosstown::composer
