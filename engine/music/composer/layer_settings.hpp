// A layer's row together with the keys of its generator, whichever that is.
#pragma once

#include "composer/parameters.hpp"
#include "composer/phrase_book.hpp"
#include "composer/touch.hpp"
#include "core/any_keys.hpp"
#include "instruments/instrument.hpp"
#include "score/layer.hpp"
#include "theory/steps.hpp"

namespace crosstown::composer {

using instruments::Sound;

class Part;
struct LayerContext;
struct Settings;

/// The keys that every layer has, whatever its generator.
struct CommonKeys {
  std::optional<Share> swing;
  Condition when;
  theory::Steps plays;
  Share chance = whole_share;

  void keys(auto& key) {
    key("swing", swing, "The layer's own swing. With none, it is the piece's.", any_share);
    key("when", when, "A condition, such as {requests: 10..}, without which the layer rests for a phrase.");
    key("plays", plays,
        "A letter for each phrase of the section, such as .xx., with x to play and a dot to rest.");
    key("chance", chance, "The chance that the layer plays in each phrase.", any_share);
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
  /// Only a built-in layer has an alias. Throws an Error if there is no such generator.
  void add(const std::string& name, std::string_view generator, const std::string& alias = "");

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
