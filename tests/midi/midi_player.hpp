// Reads a MIDI file as a player would, sharing no code with the writer.
#pragma once

#include <map>
#include <optional>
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
  int port;
  int velocity;

  friend bool operator==(const HeardNote&, const HeardNote&) = default;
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
  int panned_while_down = 0;
  /// By track.
  std::map<std::string, int> program_changes;
  double seconds = 0;
};

/// With `solo`, only that track and the first are played.
Playback play_back(const std::string& bytes, std::optional<int> solo = {});

}  // namespace crosstown::midi
