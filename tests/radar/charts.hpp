#pragma once

#include "radar/run.hpp"
#include "radar/tracks_file.hpp"
#include "support/check.hpp"
#include "support/midi_file.hpp"

namespace crosstown::radar {

inline Chart chart_of(const std::string& file, const std::vector<std::string>& tracks = {}) {
  const midi::Song song = midi::read_song(file);
  return {song,
          radar::load_tracks(Assets(), {}, tracks, song, [](const std::string& message) { FAIL(message); })};
}

}  // namespace crosstown::radar
