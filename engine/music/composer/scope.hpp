// What the names in a score refer to, while its keys are read.
#pragma once

#include <filesystem>
#include <map>

#include "composer/parameters.hpp"
#include "instruments/instrument.hpp"
#include "midi/song.hpp"

namespace crosstown::composer {

/// The MIDI files that phrases come from. Each is read once, as the scenario loads.
using Sketches = std::map<std::filesystem::path, midi::Song>;

struct ScoreScope : instruments::SoundScope {
  const Parameters* parameters = nullptr;
  Sketches* sketches = nullptr;
};

/// For a field under music, layers, mix, sections or signals, whose scope is always of this kind.
inline const ScoreScope& scope_of(const Field& field) { return *static_cast<const ScoreScope*>(field.scope); }

}  // namespace crosstown::composer
