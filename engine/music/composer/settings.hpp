// The scenario keys under `music`. docs/composing/music.md explains each.
#pragma once

#include "composer/layer_settings.hpp"
#include "composer/long_form_keys.hpp"
#include "core/limits.hpp"
#include "score/cue.hpp"
#include "score/mix.hpp"
#include "theory/progression.hpp"
#include "theory/quality.hpp"

namespace crosstown::composer {

class MidiCue;

/// The qualities that a search draws from.
struct Buckets {
  std::vector<theory::Quality> day{theory::quality_named("Penta Chromodal")};
  std::vector<theory::Quality> night = day;
};

void read(const Field& field, Buckets& buckets);
void describe(const Buckets& buckets, Declaration& key);

struct EffectSettings {
  Share echo;
  double low_pass = score::Effects{}.low_pass_hertz;
  double high_pass = score::Effects{}.high_pass_hertz;
  AddedKeys<EffectSettings> added;

  void keys(auto& key) {
    constexpr Range audible{20, 20'000, "hertz"};
    key("echo", echo, "How much of each layer's echo send is heard. In a city, that is by day.", any_share);
    key("low_pass", low_pass, "The cutoff of a low-pass on the whole mix. 20000 is open.", audible);
    key("high_pass", high_pass, "The cutoff of a high-pass on the whole mix. 20 is open.", audible);
    added.keys(key);
  }
};

struct HarmonySource {
  std::string_view name;
  /// Whether the scenario has what it needs.
  bool (*is_written)(const Settings& settings);
};

extern const HarmonySource network_source;
extern const HarmonySource progression_source;
/// Unless the scenario chooses, the last that is written is in charge. An extension may add its own.
std::vector<const HarmonySource*>& harmony_sources();

void read(const Field& field, const HarmonySource*& source);
void describe(const HarmonySource* source, Declaration& key);

struct Cadence {
  /// Empty for the usual ending, and with no chords for none at all.
  std::optional<theory::Progression> chords;

  bool is_played() const { return !chords || !chords->steps.empty(); }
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
  WrittenTuning tuning;
  double reference = 440;
  std::optional<const HarmonySource*> harmony;
  theory::Progression progression;
  Share freedom;
  std::vector<theory::Relation> modulate;
  LongFormKeys long_form;
  Cadence cadence;
  PhraseBook phrases;
  /// Null unless the scenario has one.
  std::shared_ptr<const MidiCue> cue;
  std::optional<Interval> cue_bars;
  Buckets qualities;
  /// One less than the number of groups if empty.
  std::optional<int> common_tones;
  bool exact_tones = false;
  int weeks_per_tone = 2;
  double tension = 0.4;
  Micros longest_chord = seconds(45);
  Share key_change = percent(45);
  int voice_limit = 512;
  EffectSettings effects;
  AddedKeys<Settings> added;
  LayerTable layers;

  bool is_led_by(const HarmonySource& source) const;
  /// Null unless the key names a scale beyond the seven modes.
  const theory::NamedScale* named_scale() const { return key ? key->named : nullptr; }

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
    declare("key", key,
            "The key, such as C, F#m or D hijaz. With none, it is the progression's, or the seed draws one.");
    declare(
        "tuning", tuning,
        "Twelve offsets from C in cents, a Scala file, or equal. With none, it is that of the key's scale.");
    declare("reference", reference, "The pitch of A4, before any tuning.", Range{220, 880, "hertz"});
    declare(
        "harmony", harmony,
        "Where the chords come from. With none, it is the progression, or else metro, or else the network.");
    declare("progression", progression, "A loop of chord symbols or Roman numerals, a bar each unless said.");
    declare("freedom", freedom,
            "How far the progression may take substitutions and turnarounds. 0 plays it as written.",
            any_share);
    declare(
        "modulate", modulate,
        "A related key to move the progression and the phrases to, or several for the seed to draw from.");
    declare("long_form", long_form, "Waves of some minutes, in which the tension rises and falls.");
    declare("cadence", cadence,
            "The chords that end the piece, or none. The usual ones are V7 and the tonic.");
    declare("phrases", phrases, "Phrases by name, as text or from bars of a MIDI file.");
    declare(
        "cue_bars", cue_bars,
        "The bars of the cue to play, such as 9..16, with their tempo and metre. Each marker sets its own.",
        Range{1, limits::song_bars, "from 1"});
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
    declare("longest_chord", longest_chord, "How long a chord may last before a change is forced.",
            Range{1, 86'400});
    declare("key_change", key_change, "The chance that a change searches in a nearby key.", any_share);
    declare("voice_limit", voice_limit, "How many notes may sound at once.",
            Range{1, limits::voices, "voices"});
    declare("effects", effects, "The effects of the whole mix, and what night does.");
    added.keys(declare);
    for (LayerSettings& layer : layers) {
      if (layer.row->is_built_in())
        declare(layer.row->alias, layer, "How this built-in layer plays. Its level is under mix.");
    }
  }
};

/// The keys under `layers`.
struct OwnLayers {
  LayerTable& table;

  void keys(auto& key) {
    for (LayerSettings& layer : table) {
      if (!layer.row->is_built_in()) key(layer.row->name, layer, "A layer of your own.");
    }
  }
};

}  // namespace crosstown::composer
