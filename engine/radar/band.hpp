// Plays a song's notes with the built-in sounds.
#pragma once

#include "midi/song.hpp"
#include "score/note.hpp"

namespace crosstown::radar {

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
