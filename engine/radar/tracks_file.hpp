// Reads the radar's tracks from a YAML file and from flags.
#pragma once

#include <optional>
#include <span>

#include "core/settings.hpp"
#include "radar/tracks.hpp"

namespace crosstown::radar {

enum class Backdrop { waves, bubbles, rings };
constexpr auto names_of(Backdrop /*unused*/) { return name_array("waves", "bubbles", "rings"); }

/// What is left out comes from the song.
struct Look {
  std::optional<int> hue;
  std::optional<Backdrop> backdrop;

  void keys(auto& key) {
    key("hue", hue, "The colour of the beam.", Range{0, 360, "degrees"});
    key("backdrop", backdrop, "What moves in the water.");
  }
};

Look load_look(const Assets& assets, const std::optional<std::string>& file);

/// Each of `assignments` is NAME.KEY=VALUE or NAME={...}, and is laid over the file.
/// With neither, one track takes every note.
std::vector<Track> load_tracks(const Assets& assets, const std::optional<std::string>& file,
                               std::span<const std::string> assignments, const midi::Song& song,
                               const Warn& warn);

}  // namespace crosstown::radar
