// The scenario keys under `music`. docs/composing/music.md explains each.
#pragma once

#include "composer/layer_settings.hpp"
#include "composer/metro/settings.hpp"
#include "composer/phrase_book.hpp"
#include "core/limits.hpp"
#include "core/maths.hpp"
#include "core/timeline.hpp"
#include "score/cue.hpp"
#include "score/mix.hpp"
#include "theory/progression.hpp"
#include "theory/quality.hpp"

namespace crosstown::composer {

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

/// The qualities that a search draws from.
struct Buckets {
  std::vector<theory::Quality> day{theory::quality_named("Penta Chromodal")};
  std::vector<theory::Quality> night = day;
};

void read(const Field& field, Buckets& buckets);
void describe(const Buckets& buckets, Declaration& key);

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
    constexpr Range audible{20, 20'000, "hertz"};
    key("night_lift", night_lift,
        "Whether night lifts the pitched layers by 27/16, which is nine semitones and 5.9 cents.");
    key("night_echo", night_echo, "How much of each layer's echo send is heard at night.", any_share);
    key("echo", echo, "How much of each layer's echo send is heard by day.", any_share);
    key("low_pass", low_pass, "The cutoff of a low-pass on the whole mix. 20000 is open.", audible);
    key("high_pass", high_pass, "The cutoff of a high-pass on the whole mix. 20 is open.", audible);
    key("screen_low_pass", screen_low_pass, "The low-pass behind a menu or the week-end screen.", audible);
    key("edit_low_pass", edit_low_pass, "The low-pass while roads are edited.", audible);
    key("bend", bend,
        "How far a pause bends the whole mix for a moment. Menus, zooms and falling trees bend it less.",
        Range{0, 200, "cents"});
  }
};

enum class HarmonySource { network, metro, progression };

constexpr auto names_of(HarmonySource /*unused*/) { return name_array("network", "metro", "progression"); }

struct Cadence {
  /// Empty for the usual ending, and with no chords for none at all.
  std::optional<theory::Progression> chords;
};

void read(const Field& field, Cadence& cadence);
void describe(const Cadence& cadence, Declaration& key);

struct Settings {
  Tempo tempo;
  BeatTicks tempo_ramp;
  std::vector<double> rubato{1};
  Meter meter;
  Share swing;
  BeatTicks swing_step = one_beat / 2;
  int phrase_bars = 4;
  /// Drawn from the seed if empty.
  std::optional<theory::WrittenKey> key;
  std::optional<HarmonySource> harmony;
  theory::Progression progression;
  Cadence cadence;
  PhraseBook phrases;
  Buckets qualities;
  /// One less than the number of groups if empty.
  std::optional<int> common_tones;
  bool exact_tones = false;
  int weeks_per_tone = 2;
  double tension = 0.4;
  Occasions chord_changes{percent(70), percent(25), percent(50), beats(16)};
  Micros longest_chord = seconds(45);
  Share key_change = percent(45);
  Share week_transposes = percent(50);
  std::vector<theory::Rhythm> rhythms = theory::rhythms_named("duplets");
  Occasions rhythm_changes{percent(50), percent(15), percent(40), beats(16)};
  Redraw redraw = Redraw::one;
  Order redraw_order = Order::random;
  int arc_weeks = 5;
  int voice_limit = 512;
  EffectSettings effects;
  MetroSettings metro;
  LayerTable layers;

  bool is_metro() const { return !metro.weeks.empty(); }

  bool has(HarmonySource kind) const {
    return kind == HarmonySource::progression ? !progression.steps.empty()
                                              : kind == HarmonySource::network || is_metro();
  }

  HarmonySource source() const {
    if (harmony && has(*harmony)) return *harmony;
    if (has(HarmonySource::progression)) return HarmonySource::progression;
    return is_metro() ? HarmonySource::metro : HarmonySource::network;
  }

  void keys(auto& declare) {
    declare("tempo", tempo, "The tempo, in quarter notes.", Range{20, 300});
    declare("tempo_ramp", tempo_ramp, "How long the tempo takes to reach a new value.", Range{0, 1024});
    declare("rubato", rubato, "A factor on the tempo at each bar line of a section, taken in turn.",
            Range{0.5, 2, "times"});
    declare("meter", meter, "The metre, such as 3/4, 6/8 or 7/8 as 2+2+3. It changes on a bar line.");
    declare("swing", swing, "How late every second step comes. 1 makes triplets.", any_share);
    declare("swing_step", swing_step, "The step that swings: 0.5 for eighths, or 0.25 for sixteenths.",
            Range{0.125, 0.5});
    declare("phrase_bars", phrase_bars,
            "How often layers may enter and leave, counted from the start of a section.",
            Range{1, 256, "bars"});
    declare(
        "key", key,
        "The key, such as C, F#m or D dorian. With none, it is the progression's, or the seed draws one.");
    declare(
        "harmony", harmony,
        "Where the chords come from. With none, it is the progression, or else metro, or else the network.");
    declare("progression", progression, "A loop of chord symbols or Roman numerals, a bar each unless said.");
    declare("cadence", cadence,
            "The chords that end the piece, or none. The usual ones are V7 and the tonic.");
    declare("phrases", phrases, "Phrases by name, as text or from bars of a MIDI file.");
    declare("qualities", qualities,
            "The scales that chords come from: a list, all, or one list for day and one for night.");
    declare("common_tones", common_tones,
            "How many tones a chord shares with the last, at the start. With none, it is one less than the "
            "groups.",
            Range{1, 12, "tones"});
    declare("exact_tones", exact_tones, "Whether a chord must share exactly that many, and no more.");
    declare("weeks_per_tone", weeks_per_tone, "How often the count of common tones falls by one. 0 holds it.",
            Range{0, 1000, "weeks"});
    declare("tension", tension,
            "The roughest voicing allowed: 0 is open, and 1 is a semitone beside every note.", any_share);
    declare("chord_changes", chord_changes, "When the chord changes.");
    declare("longest_chord", longest_chord, "How long a chord may last before a change is forced.",
            Range{1, 86'400});
    declare("key_change", key_change, "The chance that a change searches in a nearby key.", any_share);
    declare("week_transposes", week_transposes,
            "The chance that a new week moves everything by a step, a third or a fourth.", any_share);
    declare("rhythms", rhythms, "What the colour groups draw their rhythms from.");
    declare("rhythm_changes", rhythm_changes, "When rhythms are drawn again.");
    declare("redraw", redraw, "Whether one group or all of them get a new rhythm.");
    declare("redraw_order", redraw_order, "Whether groups and rhythms are taken at random or in order.");
    declare("arc_weeks", arc_weeks, "How long a value written as {from: A, to: B} takes to move.",
            Range{1, 1000, "weeks"});
    declare("voice_limit", voice_limit, "How many notes may sound at once.",
            Range{1, limits::voices, "voices"});
    declare("effects", effects, "The effects of the whole mix, and what night does.");
    declare.fixed("metro", metro,
                  "Written notes in place of the chord network, in the manner of Mini Metro.");
    for (LayerSettings& layer : layers) {
      if (layer.row->is_built_in)
        declare(layer.row->generator, layer, "How this built-in layer plays. Its level is under mix.");
    }
  }
};

/// The keys under `layers`.
struct OwnLayers {
  LayerTable& table;

  void keys(auto& key) {
    for (LayerSettings& layer : table) {
      if (!layer.row->is_built_in) key(layer.row->name, layer, "A layer of your own.");
    }
  }
};

}  // namespace crosstown::composer
