// The songs that a server offers, each with its page and its audio, and the replay of runs on them.
#pragma once

#include <deque>
#include <string>

#include "radar/run_key.hpp"
#include "radar_run/radar_game.hpp"
#include "serve/leaderboard.hpp"

namespace crosstown::tools {

class Jukebox {
 public:
  struct Song {
    std::string title;
    std::uint32_t fingerprint;
    radar::Chart chart;
    std::string page;
    std::string replay_audio;
    std::string song_audio;
  };

  /// Renders each song as `radar` would. `request` gives all but the song and the outputs.
  Jukebox(const std::vector<std::string>& songs, RadarRequest request, const Observer& observer);

  const std::deque<Song>& songs() const { return songs_; }
  /// Throws an Error unless it is a person's run of one of these charts, and scores what it claims.
  Leaderboard::Entry verified(const radar::RunKey& key) const;
  /// The same for any run of one of these songs. Empty if it is of another song.
  std::optional<Leaderboard::Entry> imported(const radar::RunKey& key) const;

 private:
  const Song* song_of(const radar::RunKey& key) const;

  Seed seed_;
  std::deque<Song> songs_;
};

}  // namespace crosstown::tools
