// Reads the radar's tracks from a YAML file and from flags.
#pragma once

#include <optional>
#include <span>

#include "radar/tracks.hpp"

namespace crosstown::radar {

/// Each of `assignments` is NAME.KEY=VALUE or NAME={...}, and is laid over the file.
/// With neither, one track takes every note.
std::vector<Track> load_tracks(const std::optional<std::string>& file,
                               std::span<const std::string> assignments, const midi::Song& song,
                               const Warn& warn);

}  // namespace crosstown::radar
