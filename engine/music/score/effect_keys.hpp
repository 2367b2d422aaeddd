// The keys of the effects in a strip's chain, each written as {NAME: {KEY: VALUE}}.
#pragma once

#include <filesystem>
#include <map>

#include "core/declaration.hpp"
#include "effects/effect.hpp"
#include "instruments/instrument.hpp"

namespace crosstown::score {

using Impulses = std::map<std::filesystem::path, std::shared_ptr<const effects::Impulse>>;

/// The scope of any field that may hold an effect.
struct MixScope : instruments::SoundScope {
  /// Each is read once, as the scenario loads.
  Impulses* impulses = nullptr;
};

struct ImpulseFile {
  /// As it was written.
  std::string name;
  std::shared_ptr<const effects::Impulse> impulse;

  std::uint64_t hash() const { return impulse ? impulse->hash : 0; }
  friend bool operator==(const ImpulseFile& a, const ImpulseFile& b) { return a.hash() == b.hash(); }
};

void read(const Field& field, ImpulseFile& file);
void describe(const ImpulseFile& file, Declaration& key);

struct ChosenWord {
  NameList words;
  std::size_t index = 0;
};

void read(const Field& field, ChosenWord& word);
void describe(const ChosenWord& word, Declaration& key);

struct InsertSettings {
  const effects::EffectKind* kind = nullptr;
  /// One a knob.
  std::vector<double> values;
  std::size_t choice = 0;
  ImpulseFile file;
  NameInUse by;

  // No key gives these.
  /// The place of the parameter that `by` names, if it names one, from 0 to 1.
  std::optional<double> parameter;
  /// The snapshot that adds it, if one does, and how far it is blended in.
  std::string snapshot;
  double presence = 1;

  bool has_sidechain() const { return !by.name.empty() && !parameter; }
  /// Whether one effect can glide from these settings to those.
  bool can_become(const InsertSettings& other) const {
    return kind == other.kind && choice == other.choice && file == other.file && by == other.by &&
           snapshot == other.snapshot;
  }

  void keys(auto& key) {
    using Needs = effects::EffectKind::Needs;
    if (kind->needs == Needs::impulse)
      key("file", file, "A recording of how a room answers a click, by its path from this file.");
    if (kind->needs == Needs::sidechain) key("by", by, "The layer, bus or parameter that it makes room for.");
    ChosenWord word{kind->choice.words, choice};
    if (!word.words.empty()) key(kind->choice.key, word, kind->choice.help);
    choice = word.index;
    for (const effects::Knob& knob : std::span(kind->knobs).subspan(values.size()))
      values.push_back(knob.usual);
    for (std::size_t index = 0; index < values.size(); ++index)
      key(kind->knobs[index].key, values[index], kind->knobs[index].help, kind->knobs[index].range);
  }
  friend bool operator==(const InsertSettings&, const InsertSettings&) = default;
};

using Inserts = std::vector<InsertSettings>;

void read(const Field& field, Inserts& inserts);
void describe(const InsertSettings& insert, Declaration& key);

}  // namespace crosstown::score
