// An instrument is a row of data: what it is called, how it behaves, and where its samples come from. The
// built-in ones are the default rows, and a scenario can replace them or add its own.
#pragma once

#include <filesystem>
#include <memory>

#include "core/declaration.hpp"
#include "dsp/sample.hpp"
#include "theory/pitch.hpp"

namespace crosstown::instruments {

/// A whole number, so that a loop of whole seconds holds whole cycles. Unpitched recipes ignore it.
using RootHertz = int;

struct SoundFile {
  std::filesystem::path path;
  /// Each of these wins over what the file says.
  std::optional<theory::Pitch> root;
  std::optional<dsp::Loop> loop;
  bool never_loops = false;
  /// Brings it to the level of the built-in sounds, before `gain`.
  bool normalise = true;
  double gain = 0;
  Place place;
};

struct Instrument {
  std::string name;
  bool is_pitched = true;
  /// It goes on for as long as it is held.
  bool sustains = false;
  /// Its General MIDI stand-ins, from 0: for a note with a pitch, and on the drum channel for one without.
  int program = 0;
  int drum_key = 76;
  /// Builds it at one pitch, if it has no files.
  dsp::Sample (*recipe)(RootHertz root) = nullptr;
  std::vector<SoundFile> files;
};

/// Valid for as long as the table that it came from.
using Sound = const Instrument*;

std::vector<std::string_view> names_of(std::span<const Sound> sounds);

class Instruments {
 public:
  /// The built-in ones first.
  std::vector<Sound> all() const;
  /// Those that the scenario has replaced or added.
  const std::vector<std::shared_ptr<const Instrument>>& own() const { return own_; }

  /// One name always gives one pointer, which for a built-in is its default row. Throws an Error that
  /// suggests the nearest name.
  Sound named(std::string_view name) const;
  /// The row that plays when `sound` is asked for.
  Sound in_place_of(Sound sound) const;

  void add(Instrument row) { own_.push_back(std::make_shared<const Instrument>(std::move(row))); }

 private:
  std::vector<std::shared_ptr<const Instrument>> own_;
};

/// The scope of any tree in which sounds are named.
struct SoundScope : Scope {
  const Instruments* sounds = nullptr;
};

void read(const Field& field, Sound& sound);
void describe(Sound sound, Declaration& key);
/// Reads the `sounds` of a scenario. No file is opened yet.
void read(const Field& field, Instruments& table);
void describe(const Instruments& table, Declaration& key);

}  // namespace crosstown::instruments

namespace crosstown::sounds {

#define SOUND(name) extern const instruments::Instrument name;
#include "instruments/sounds/list.inc"
#undef SOUND

}  // namespace crosstown::sounds
