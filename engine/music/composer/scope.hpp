// What the names in a score refer to, while its keys are read.
#pragma once

#include <filesystem>
#include <map>

#include "composer/parameters.hpp"
#include "instruments/clip_file.hpp"
#include "instruments/instrument.hpp"
#include "midi/song.hpp"
#include "score/effect_keys.hpp"

namespace crosstown::composer {

/// The MIDI files, clips, Scala files and rooms that a score names. Each is opened once, as the scenario
/// loads.
struct ScoreFiles {
  std::map<std::filesystem::path, midi::Song> songs;
  std::map<std::filesystem::path, instruments::SharedClipFile> clips;
  std::map<std::filesystem::path, std::string> tunings;
  score::Impulses impulses;
};

struct ScoreScope : score::MixScope {
  const Parameters* parameters = nullptr;
  ScoreFiles* files = nullptr;
};

/// For a field of an arrangement, a section or a signal, whose scope is always of this kind.
inline const ScoreScope& scope_of(const Field& field) { return *static_cast<const ScoreScope*>(field.scope); }

/// The MIDI file that a field names.
const midi::Song& song_named(const Field& file);

}  // namespace crosstown::composer
