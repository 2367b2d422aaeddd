// Plays a song's messages through its parts, to learn how each note is to sound.
#pragma once

#include <vector>

#include "midi/part_message.hpp"

namespace crosstown::midi {

/// Sets the song's `changes`, and each note's `patch` and `damped`. The notes must be in order of time.
/// A pedal that is never lifted holds until `song_end`.
void follow_parts(std::vector<PartMessage> messages, SongTicks song_end, Song& song);

}  // namespace crosstown::midi
