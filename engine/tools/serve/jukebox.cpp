#include "serve/jukebox.hpp"

#include <random>

#include "files/inputs.hpp"

namespace crosstown::tools {

namespace {

namespace fs = std::filesystem;

struct ScratchFolder {
  ScratchFolder() {
    if (!fs::create_directory(path)) fail("cannot make the folder {}", in_quotes(path.string()));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::string bytes_of(const char* name) const { return Assets().read_whole(path / name); }

  fs::path path = fs::temp_directory_path() / fmt::format("crosstown-{}", std::random_device()());
};

std::string key_of_chart(radar::RunKey key) {
  key.score = 0;
  key.attempt = {.seed = key.attempt.seed, .difficulty = key.attempt.difficulty};
  return key.text();
}

std::int64_t true_score(const radar::Chart& chart, const radar::RunKey& key) {
  const std::int64_t score = radar::play(chart, key.attempt).score;
  if (score != key.score) fail("the run claims a score of {}, but it scores {}", key.score, score);
  return score;
}

}  // namespace

Jukebox::Jukebox(const std::vector<std::string>& songs, RadarRequest request, const Observer& observer)
    : seed_(request.attempt.seed) {
  for (const std::string& song : songs) {
    const ScratchFolder folder;
    request.song = song;
    request.output = folder.path / "audio.mp3";
    request.has_report = true;
    const RadarResult result = play_radar(request, observer);
    songs_.push_back({request.song.stem().string(),
                      result.key.song,
                      {midi::load_song(inputs(), song, ignore_warning), result.key.tracks},
                      folder.bytes_of("audio.html"),
                      folder.bytes_of("audio.mp3"),
                      folder.bytes_of("audio.song.mp3")});
  }
}

const Jukebox::Song* Jukebox::song_of(const radar::RunKey& key) const {
  const auto found = std::ranges::find(songs_, key.song, &Song::fingerprint);
  return found != songs_.end() ? &*found : nullptr;
}

Leaderboard::Entry Jukebox::verified(const radar::RunKey& key) const {
  const Song* const song = song_of(key);
  if (!key.attempt.fired || !key.attempt.difficulty) fail("this is not a run that a person has played");
  if (song == nullptr ||
      key_of_chart(key) !=
          key_of_chart(
              {key.song, {.seed = seed_, .difficulty = key.attempt.difficulty}, 0, song->chart.tracks}))
    fail("the run is of a chart that this server does not have");
  return {"", key_of_chart(key), true_score(song->chart, key), key.text()};
}

// Such runs have any seed and tracks, so they share one table for the song.
std::optional<Leaderboard::Entry> Jukebox::imported(const radar::RunKey& key) const {
  const Song* const song = song_of(key);
  if (song == nullptr) return std::nullopt;
  return Leaderboard::Entry{"", fmt::format("imported {}", song->title),
                            true_score({song->chart.song, key.tracks}, key), key.text()};
}

}  // namespace crosstown::tools
