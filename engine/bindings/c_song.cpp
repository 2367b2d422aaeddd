// The C API of a song, over the C++ one.
#include "bindings/c_boundary.hpp"

using crosstown::bindings::given;
using crosstown::bindings::guarded;

struct crosstown_song {  // NOLINT(*-identifier-naming): it is named in C.
  crosstown_song(const std::string& path, const crosstown::SongPlayer::Options& options)
      : player(path, options) {}

  crosstown::bindings::Mailbox mailbox;
  crosstown::SongPlayer player;
};

crosstown_result crosstown_song_create(const char* path, const char* tracks_file,
                                       const crosstown_options* options, crosstown_song** song) {
  return guarded([&] {
    *given(song, "the place for the song") = nullptr;
    const crosstown::Engine::Options all = crosstown::bindings::options_from(options);
    crosstown::SongPlayer::Options own{std::nullopt, all.set, all.sample_rate, all.warn, all.bytes, all.read};
    if (tracks_file != nullptr) own.tracks_file = tracks_file;
    *song = std::make_unique<crosstown_song>(given(path, "the path"), own).release();
  });
}

void crosstown_song_destroy(crosstown_song* song) { const std::unique_ptr<crosstown_song> owner(song); }

crosstown_result crosstown_song_subscribe(crosstown_song* song, const char* name, crosstown_listener listener,
                                          void* context) {
  return guarded([&] {
    crosstown::SongPlayer& player = given(song, "the song")->player;
    player.subscribe(given(name, "the name"), listener != nullptr
                                                  ? crosstown::bindings::listener_from(listener, context)
                                                  : song->mailbox.listener());
  });
}

crosstown_result crosstown_song_advance(crosstown_song* song, int32_t frames) {
  if (song == nullptr) return crosstown::bindings::report(CROSSTOWN_BAD_ARGUMENT, "the song is null");
  if (frames < 0)
    return crosstown::bindings::report(CROSSTOWN_BAD_ARGUMENT, "the count of frames is below 0");
  song->player.advance(frames);
  return song->player.has_finished() ? CROSSTOWN_NOT_NOW : CROSSTOWN_OK;
}

crosstown_result crosstown_song_poll(crosstown_song* song, crosstown_moment* moment) {
  return guarded([&] { return given(song, "the song")->mailbox.take(moment); });
}
