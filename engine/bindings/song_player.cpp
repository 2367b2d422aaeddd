#include "bindings/assets.hpp"
#include "crosstown/engine.hpp"
#include "radar/sequencer.hpp"
#include "radar/tracks_file.hpp"

namespace crosstown {

namespace {

radar::Chart chart_of_song(const std::string& path, const SongPlayer::Options& options) {
  if (options.sample_rate < 1000 || options.sample_rate > 384'000)
    fail("sample_rate: expected 1000 to 384000, not {}", options.sample_rate);
  const Warn warn = options.warn ? options.warn : ignore_warning;
  const Mounted file = bindings::mount_assets(path, options.bytes, bindings::opener_for(options.read));
  midi::Song song = midi::load_song(file.assets, file.path.string(), warn);
  std::vector<radar::Track> tracks = radar::load_tracks(options.read ? file.assets : Assets(),
                                                        options.tracks_file, options.tracks, song, warn);
  return {std::move(song), std::move(tracks)};
}

}  // namespace

struct [[gnu::visibility("hidden")]] SongPlayer::Parts {
  Parts(const std::string& path, const Options& options)
      : chart(chart_of_song(path, options)), sequencer(chart, {options.sample_rate}) {}

  radar::Chart chart;
  radar::Sequencer sequencer;
};

SongPlayer::SongPlayer(const std::string& path) : SongPlayer(path, Options{}) {}

SongPlayer::SongPlayer(const std::string& path, const Options& options)
    : parts_(std::make_unique<Parts>(path, options)) {}

SongPlayer::~SongPlayer() = default;

// A song's own names may differ only in case, so the exact one comes first.
void SongPlayer::subscribe(std::string_view name, Listener listener) {
  const std::vector<std::string_view> names = parts_->sequencer.names();
  if (!std::ranges::binary_search(names, name)) name = names[require_name("track or label", name, names)];
  parts_->sequencer.listeners().add(name, std::move(listener));
}

void SongPlayer::advance(int frames) noexcept { parts_->sequencer.advance({std::max(0, frames)}); }

bool SongPlayer::has_finished() const { return parts_->sequencer.has_finished(); }

}  // namespace crosstown
