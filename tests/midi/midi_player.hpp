// Reads a MIDI file as a player would, sharing no code with the writer.
#pragma once

#include <string>
#include <vector>

namespace crosstown::midi {

struct HeardNote {
  std::string track;
  double second;
  int channel;
  int key;
  int program;
  int pan;
  double cents;
};

struct Playback {
  int format = 0;
  std::vector<std::string> tracks;
  std::vector<std::string> markers;
  std::vector<HeardNote> notes;
  /// Keys struck while down, left down, or bent while down.
  int overlaps = 0;
  int hanging = 0;
  int bent_while_down = 0;
};

Playback play_back(const std::string& bytes);

}  // namespace crosstown::midi
