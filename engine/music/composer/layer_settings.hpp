// A layer's row together with the keys of its generator, whichever that is.
#pragma once

#include "core/declaration.hpp"
#include "instruments/instrument.hpp"
#include "score/layer.hpp"

namespace crosstown::composer {

using instruments::Sound;

class Part;
struct Stage;

class LayerSettings {
  template <class Kind>
  struct Of;

 public:
  /// The defaults of a generator. `make` is for one that chooses among several parts. See generator.hpp.
  template <class Kind>
  static LayerSettings of(score::Layer row, typename Of<Kind>::Make make = nullptr);

  /// A copy shares the row.
  LayerSettings(const LayerSettings& other) : row(other.row), keys_(other.keys_->clone()) {}
  /// Of the same layer. The keys stay where they are, since a playing part refers to them.
  LayerSettings& operator=(const LayerSettings& other);

  std::unique_ptr<Part> make(Stage& stage) const;
  /// The generator's first sound, or null if it has none.
  Sound sound() const { return keys_->sound(); }

  void keys(auto& key) {
    std::string generator(row->generator);
    if (!row->is_built_in) key.fixed("generator", generator, "What plays the layer.");
    keys_->keys(key);
    key.fixed("priority", row->voices.priority,
              "At the voice limit, the notes of the lowest priority give way first.", Range{0, 9, "rank"});
  }

  std::shared_ptr<score::Layer> row;

 private:
  struct Keys {
    virtual ~Keys() = default;
    virtual std::unique_ptr<Keys> clone() const = 0;
    virtual void assign(const Keys& other) = 0;
    virtual void keys(SectionReader& key) = 0;
    virtual void keys(Declarer& key) = 0;
    virtual std::unique_ptr<Part> make(Stage& stage, const score::Layer& layer) const = 0;
    virtual Sound sound() const = 0;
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
