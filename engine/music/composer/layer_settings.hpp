// A layer's row together with the keys of its generator, whichever that is.
#pragma once

#include "composer/parameters.hpp"
#include "composer/phrase_book.hpp"
#include "composer/touch.hpp"
#include "core/declaration.hpp"
#include "instruments/instrument.hpp"
#include "score/layer.hpp"
#include "theory/steps.hpp"

namespace crosstown::composer {

using instruments::Sound;

class Part;
struct Stage;

/// The keys that every layer has, whatever its generator.
struct Manner {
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
};

class LayerSettings {
  template <class Kind>
  struct Of;

 public:
  /// The defaults of a generator. `make` is for one that chooses among several parts. See generator.hpp.
  template <class Kind>
  static LayerSettings of(score::Layer row, typename Of<Kind>::Make make = nullptr);

  /// A copy shares the row.
  LayerSettings(const LayerSettings& other)
      : row(other.row), manner(other.manner), keys_(other.keys_->clone()) {}
  /// Of the same layer. The keys stay where they are, since a playing part refers to them.
  LayerSettings& operator=(const LayerSettings& other);

  std::unique_ptr<Part> make(Stage& stage) const;
  LayerTraits traits() const { return keys_->traits(); }

  void keys(auto& key) {
    std::string generator(row->generator);
    if (!row->is_built_in) key.fixed("generator", generator, "What plays the layer.");
    keys_->keys(key);
    manner.keys(key);
    key.fixed("priority", row->voices.priority,
              "At the voice limit, the notes of the lowest priority give way first.", Range{0, 9, "rank"});
  }

  std::shared_ptr<score::Layer> row;
  Manner manner;

 private:
  struct Keys {
    virtual ~Keys() = default;
    virtual std::unique_ptr<Keys> clone() const = 0;
    virtual void assign(const Keys& other) = 0;
    virtual void keys(SectionReader& key) = 0;
    virtual void keys(Declarer& key) = 0;
    virtual std::unique_ptr<Part> make(Stage& stage, const LayerSettings& layer) const = 0;
    virtual LayerTraits traits() const = 0;
  };

  LayerSettings(score::Layer its_row, std::unique_ptr<Keys> its_keys)
      : row(std::make_shared<score::Layer>(std::move(its_row))), keys_(std::move(its_keys)) {}

  std::unique_ptr<Keys> keys_;
};

/// A scenario's layers: the built-in ones, and then its own.
class LayerTable {
 public:
  LayerTable();

  /// Adds a layer of the scenario's own. Throws an Error if there is no such generator.
  void add(const std::string& name, std::string_view generator);

  score::Layers rows() const;
  const LayerSettings& at(const score::Layer& row) const { return layers_[row.index]; }
  /// A built-in layer also goes by the name of its generator, so `horns` is `horn`.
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

/// One of each, with its defaults.
std::vector<LayerSettings> all_generators();

}  // namespace crosstown::composer
