// A layer's row together with the keys of its generator, whichever that is.
#pragma once

#include "composer/parameters.hpp"
#include "composer/phrase_book.hpp"
#include "composer/playing_keys.hpp"
#include "core/any_keys.hpp"
#include "instruments/instrument.hpp"
#include "score/layer.hpp"
#include "theory/steps.hpp"

namespace crosstown::composer {

using instruments::Sound;

class Part;
struct BuiltInLayer;
struct LayerContext;
struct Settings;

/// How far a phrase gives way to the harmony.
enum class Fit {
  none,
  scale,
  /// Strong and long notes take tones of the chord, and the rest take tones of the scale.
  chord,
  /// It moves with the chord's root, as a riff does, and is then fitted to the chord.
  root
};

constexpr auto names_of(Fit /*unused*/) { return name_array("none", "scale", "chord", "root"); }

/// How a written layer plays its notes, whichever generator chooses them.
struct Touch {
  bool enabled = true;
  Sound sound = &sounds::felt_mallet;
  double velocity = 80;
  Humanise humanise{percent(8)};
  std::optional<std::string> articulation;
  double pan = 0;
  double spread = 0;
  double hold = 1;
  Micros attack = seconds(0.003);
  std::optional<Micros> release;
  /// For a sound that has no release of its own.
  Micros usual_release = seconds(0.4);
  Micros glide;
  double vibrato = 0;
  double tremolo = 0;

  void keys(auto& key) {
    key("enabled", enabled, "Whether the layer plays.");
    key("sound", sound, "The sound of a note that names none.");
    key("velocity", velocity, "How hard an ordinary note is played.", Range{1, 127, "MIDI velocity"});
    key("humanise", humanise,
        "How far each note's velocity may stray, from 0 to 0.5, or its velocity and its timing.");
    key("articulation", articulation,
        "How a library plays the notes that name no articulation. With none, it is the sound's usual one.");
    key("pan", pan, "Its place, from left to right.", Range{-1, 1, "side"});
    key("spread", spread, "How far to the right a note moves for each octave above C4.",
        Range{-1, 1, "side"});
    key("hold", hold, "How long a note is held, against its written length.", Range{0.05, 16, "times"});
    key("attack", attack, "How long a note takes to swell.", Range{0, 10});
    key("release", release,
        "How long a note takes to fade once it is let go. With none, it is the sound's own, or a short one.",
        Range{0.005, 10});
    key("glide", glide, "How long a note takes to slide from the last, if they touch.", Range{0, 2});
    key("vibrato", vibrato, "The swing of a long note's pitch, to either side.", Range{0, 100, "cents"});
    key("tremolo", tremolo, "How far a note's level dips, six times a beat.", any_share);
  }
};

/// The keys that every layer has, whatever its generator.
struct CommonKeys {
  std::optional<Share> swing;
  Condition when;
  theory::Steps plays;
  Share chance = whole_share;
  Controls controls;
  bool may_clash = false;
  Share joins_at;

  void keys(auto& key) {
    key("swing", swing, "The layer's own swing. With none, it is the piece's.", any_share);
    key("when", when, "A condition, such as {requests: 10..}, without which the layer rests for a phrase.");
    key("plays", plays,
        "A letter for each phrase of the section, such as .xx., with x to play and a dot to rest.");
    key("chance", chance, "The chance that the layer plays in each phrase.", any_share);
    key("joins_at", joins_at, "In a long form, the tension below which the layer rests.", any_share);
    key("controls", controls,
        "Where its controllers stand, such as {cc1: 64}. No phrase or file moves these.");
    key("may_clash", may_clash,
        "Whether it may hold a semitone against another layer, and ring on into a chord that lacks its "
        "note.");
  }
};

/// What others may ask of a generator's keys.
struct LayerTraits {
  bool is_enabled = true;
  /// The generator's first sound, or null if it has none.
  Sound sound = nullptr;
  /// Null for a generator that has its own way of playing.
  const Touch* touch = nullptr;
  std::span<const NameInUse> phrases;
  theory::Semitones transpose = 0;
  /// What its phrases must keep to.
  std::optional<theory::PitchRange> range;
  /// Where the notes that it chooses itself will lie.
  std::optional<theory::PitchRange> compass;
  /// Gives text that names the sounds which it plays and its own keys do not.
  std::string (*other_sounds)(const Settings& settings) = nullptr;
  bool plays_phrases = false;
  /// It makes its own part from the chords.
  bool accompanies = false;
};

struct LayerSettings {
  /// The defaults of a generator. See generator.hpp.
  template <class Kind>
  static LayerSettings of(std::string_view help, score::Layer row);

  LayerTraits traits() const { return traits_of(own); }

  void keys(auto& key) {
    std::string generator(row->generator);
    key.fixed("generator", generator, "What plays the layer.");
    own.keys(key);
    common.keys(key);
    key.fixed("priority", row->voices.priority,
              "At the voice limit, the notes of the lowest priority give way first.", Range{0, 9, "rank"});
  }

  /// A copy shares it.
  std::shared_ptr<score::Layer> row;
  /// The generator's.
  AnyKeys own;
  CommonKeys common;
  std::string_view help;
  std::unique_ptr<Part> (*make)(const LayerContext& context);
  LayerTraits (*traits_of)(const AnyKeys& own);
};

/// A scenario's layers: the built-in ones, and then its own.
class LayerTable {
 public:
  /// Throws an Error if there is no such generator.
  void add(const std::string& name, std::string_view generator, const BuiltInLayer* in_place_of = nullptr);

  score::Layers rows() const;
  const LayerSettings& at(const score::Layer& row) const { return layers_[row.index]; }
  /// A built-in layer also goes by its alias, so `horns` is `horn`.
  const LayerSettings* find(std::string_view name) const;
  /// Throws an Error that suggests the nearest name.
  const LayerSettings& named(std::string_view name) const;

  auto begin() { return layers_.begin(); }
  auto end() { return layers_.end(); }
  auto begin() const { return layers_.begin(); }
  auto end() const { return layers_.end(); }

 private:
  std::vector<LayerSettings> layers_;
};

/// One of each, with its defaults. An extension adds its own, before any scenario is loaded.
std::vector<LayerSettings>& all_generators();

}  // namespace crosstown::composer
