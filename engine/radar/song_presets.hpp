// The presets of a SoundFont that a song asks for.
#pragma once

#include <map>

#include "instruments/soundfont.hpp"
#include "midi/song.hpp"

namespace crosstown::radar {

class SongPresets {
 public:
  SongPresets() = default;
  /// Warns of each program or kit that the font does not have.
  SongPresets(const instruments::SoundFont& font, const midi::Song& song, const Warn& warn);

  /// Null if there is nothing to fall back on. Valid for as long as this is.
  instruments::Sound sound_for(midi::Patch patch) const;

 private:
  /// What plays for each patch of the song.
  std::map<midi::Patch, std::optional<midi::Patch>> choices_;
  std::map<midi::Patch, instruments::Instrument> instruments_;
};

}  // namespace crosstown::radar
