// Plays a song's notes with the built-in sounds.
#pragma once

#include "midi/song.hpp"
#include "score/cue.hpp"
#include "score/mix.hpp"

namespace crosstown::radar {

/// The built-in layers, which songs borrow for their sends.
const score::MixSettings& song_mix();
const score::Layer* song_layer(std::string_view name);

class Band {
 public:
  /// `song` must outlive it.
  Band(const midi::Song& song, SampleRate rate);

  /// With no id.
  score::Note note_for(const midi::SongNote& written) const;
  /// When the last note has faded.
  Frames end() const { return end_; }

 private:
  const midi::Song& song_;
  SampleRate rate_;
  /// The gain at full velocity.
  double level_ = 1;
  Frames end_;
};

}  // namespace crosstown::radar
