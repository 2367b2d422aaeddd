/* Lets `crosstown play SCORE --connect` send its edits to a running game, and watch its music.
 * docs/programming/live-update.md explains it. A game that creates no live update opens no socket.
 *
 *   crosstown_live_update* update;
 *   if (crosstown_live_update_create(engine, NULL, &update) < 0) puts(crosstown_last_error());
 *   crosstown_live_update_poll(update);   // on the game thread, once a picture
 */
#ifndef CROSSTOWN_LIVE_UPDATE_H
#define CROSSTOWN_LIVE_UPDATE_H

/* NOLINTBEGIN: this is C. */
#include "crosstown/crosstown.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct crosstown_live_update crosstown_live_update;

typedef struct crosstown_live_update_options {
  uint32_t size;
  /* 27677 by default, and 0 for any that is free. */
  int32_t port;
  /* Of all the files of one edit: 256 MiB by default, and up to 1 GiB. */
  int64_t most_bytes;
  /* One of this machine's, in numbers, or null for 127.0.0.1. There is no password, so whoever can reach it
   * can change the music. */
  const char* address;
} crosstown_live_update_options;

/* Any thread. `size` is that of the struct. */
CROSSTOWN_API crosstown_result crosstown_live_update_default_options(crosstown_live_update_options* options,
                                                                     size_t size);
/* Game thread. Begins to listen. `options` may be null. Destroy it before the engine. */
CROSSTOWN_API crosstown_result crosstown_live_update_create(crosstown_engine* engine,
                                                            const crosstown_live_update_options* options,
                                                            crosstown_live_update** update);
CROSSTOWN_API void crosstown_live_update_destroy(crosstown_live_update* update);
/* The port that it listens on, or 0 for a null. */
CROSSTOWN_API int32_t crosstown_live_update_port(const crosstown_live_update* update);
/* Game thread, once a picture. It never waits for the network, but it loads an edit once all of that has
 * come. A wrong edit or a wrong caller is no error for the game. */
CROSSTOWN_API crosstown_result crosstown_live_update_poll(crosstown_live_update* update);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
