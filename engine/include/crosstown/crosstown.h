/* Crosstown's music inside a game, from C99 or any language that can call it. docs/programming/c.md explains
 * it.
 *
 *   crosstown_options options;
 *   crosstown_engine* engine;
 *   crosstown_default_options(&options, sizeof options);
 *   if (crosstown_create("lisbon", &options, &engine) < 0) puts(crosstown_last_error());
 *   crosstown_start(engine);
 *   crosstown_set_parameter(engine, "danger", 0.8);   // on the game thread
 *   crosstown_render(engine, block, frames);          // on the audio thread
 *
 * Text is UTF-8. A struct begins with its size, and a later release only adds to its end.
 */
#ifndef CROSSTOWN_H
#define CROSSTOWN_H

/* NOLINTBEGIN: this is C. */
#include <stddef.h>
#include <stdint.h>

#include "crosstown/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct crosstown_engine crosstown_engine;
typedef struct crosstown_song crosstown_song;

/* A result below 0 is an error, after which nothing has changed. */
typedef int32_t crosstown_result;
enum {
  CROSSTOWN_OK = 0,
  /* No error: the queue is full, the game has ended, or there is nothing to poll. */
  CROSSTOWN_NOT_NOW = 1,
  /* A fault in a file, a name or a value. */
  CROSSTOWN_BAD_INPUT = -1,
  /* A null, a count below 0, or a struct whose size is wrong. */
  CROSSTOWN_BAD_ARGUMENT = -2,
  CROSSTOWN_OUT_OF_ORDER = -3,
  CROSSTOWN_OUT_OF_MEMORY = -4
};

/* Any thread. What this thread's last error was. It is valid until the thread's next one. */
CROSSTOWN_API const char* crosstown_last_error(void);
/* Any thread. Such as "0.2.0". */
CROSSTOWN_API const char* crosstown_version(void);
/* Any thread. The name of a built-in scenario, counted from 0, or null past the last. */
CROSSTOWN_API const char* crosstown_built_in(int32_t index);
/* Any thread. The text of a built-in scenario, or null if there is none of that name. */
CROSSTOWN_API const char* crosstown_built_in_text(const char* name);

/* Gives the whole of a file and returns 1, or returns 0 if there is none. The path has / between its parts.
 * The bytes must last until the next call, and calls come one at a time, from any thread but the audio
 * thread. */
typedef int32_t (*crosstown_reader)(void* context, const char* path, const void** bytes, size_t* size);
/* These two read files a part at a time, so that a clip need not be held in memory. Paths and calls are as
 * for a crosstown_reader. The first gives a file's size in bytes, or -1 if there is none. The second fills
 * all `count` bytes, which lie within the file, and returns 1, or returns 0 if it cannot. */
typedef int64_t (*crosstown_sizer)(void* context, const char* path);
typedef int32_t (*crosstown_part_reader)(void* context, const char* path, int64_t from, void* bytes,
                                         size_t count);
/* Receives warnings and what a script prints, on any thread but the audio thread. */
typedef void (*crosstown_warner)(void* context, const char* message);
/* Each of the engine's threads calls this first, so that the game can name it and set its priority. They are
 * "music composer" and, for a score with clips or long samples, "music reader". */
typedef void (*crosstown_thread_starter)(void* context, const char* name);

typedef struct crosstown_options {
  uint32_t size;
  /* Any from 8000 to 384000. The default is 48000. */
  int32_t sample_rate;
  uint64_t seed;
  /* How far the composer works ahead of the audio, and so how soon an event can be answered. */
  double lookahead_seconds;
  /* Unless this is 1, the scenario's own seed is used. */
  int32_t has_seed;
  /* How many events may wait for the composer. */
  int32_t queue_events;
  /* With 0, the engine starts no thread, and the game calls crosstown_compose. */
  int32_t has_thread;
  /* With 1, it keeps all that it is told, for crosstown_recording. */
  int32_t record;
  /* With 1, the scenario's own city or event log conducts, as it does in a render. */
  int32_t simulate;
  int32_t set_count;
  /* Each is KEY=VALUE, as for --set. */
  const char* const* set;
  /* Bytes from crosstown_save, to go on from. */
  const void* save;
  size_t save_size;
  /* The bytes of the scenario that is named: its YAML, or a file from `crosstown pack`. They are copied. */
  const void* bytes;
  size_t bytes_size;
  /* If it is set, it is asked for every file, and the disk is left alone. */
  crosstown_reader read;
  crosstown_warner warn;
  /* Goes to each of these calls. */
  void* context;
  /* Set both, in place of `read`. */
  crosstown_sizer file_size;
  crosstown_part_reader read_part;
  /* The names of buses or layers for crosstown_render_buses, up to 32. */
  const char* const* buses;
  size_t bus_count;
  crosstown_thread_starter on_thread_start;
  /* With 1, it keeps the lines of the recording for crosstown_take_log, and only until they are taken. */
  int32_t stream_log;
  int32_t reserved;
} crosstown_options;

/* A note, beat or bar of the music, or a beat or marker of a song. Its text lasts as long as what told of it.
 */
typedef struct crosstown_moment {
  uint32_t size;
  /* Frames from the start of the block that holds it. */
  int32_t offset;
  /* From the start of the audio. */
  int64_t frame;
  /* From 0. */
  double beat;
  double gain;
  /* From -1 (left) to 1 (right). */
  double pan;
  /* For a song: the number that its track gives the beat. */
  double payload;
  /* A MIDI note, or -1 for none. A harmony gives its root, from C4 up. */
  int32_t pitch;
  /* The colour group, or -1 for none. */
  int32_t group;
  /* For a harmony, a section or a scenario: its scale, as a bit for each pitch class from C. */
  int32_t tones;
  int32_t reserved;
  /* The note's layer, "beat", "bar", "harmony", "section" or "scenario", or a song's track. */
  const char* track;
  /* The note's sound, the name of the chord, section or scenario, or a marker's text. */
  const char* label;
} crosstown_moment;

typedef void (*crosstown_listener)(void* context, const crosstown_moment* moment);

typedef struct crosstown_status {
  uint32_t size;
  int32_t voices;
  int64_t frames_rendered;
  /* Events that found the queue full, and those that came after their time had been composed. */
  int64_t refused_events;
  int64_t late_events;
  /* Blocks that were rendered before the composer had reached them, or with too many changes. */
  int64_t late_blocks;
  int64_t dropped_voices;
  /* Watched moments that were lost, since 4,096 were waiting to be polled. */
  int64_t missed_moments;
  /* The earliest time that the composer has not yet passed, in seconds. */
  double now;
  int32_t has_finished;
  int32_t is_paused;
  /* Why the composer stopped, or "". It is valid until this thread next asks. */
  const char* error;
  /* How often a clip or a long sample has fallen silent because its audio had not been read in time. */
  int64_t clip_gaps;
  /* Of the samples, the pages of clips and the files that the engine holds in memory. */
  int64_t bytes_held;
} crosstown_status;

/* The lists of names that a score has. */
enum { CROSSTOWN_PARAMETERS = 0, CROSSTOWN_SIGNALS, CROSSTOWN_SECTIONS, CROSSTOWN_LAYERS, CROSSTOWN_BUSES };

/* One name in such a list. The rest is 0 unless it is a parameter's. */
typedef struct crosstown_item {
  uint32_t size;
  /* It follows the game's events until something sets it. */
  int32_t is_built_in;
  double low;
  double high;
  /* Its value as the piece opens, and as it is being heard. */
  double start;
  double value;
  const char* name;
} crosstown_item;

/* Where the music is, at the next frame that will be rendered. */
typedef struct crosstown_position {
  uint32_t size;
  /* The scale, as a bit for each pitch class from C. */
  int32_t tones;
  /* Both count from 0 at the start, and stand still in a pause. A beat is a quarter note in every metre. */
  double seconds;
  double beats;
  /* Both count from 1, so beat 2.5 is half way through the second beat of the bar. */
  int64_t bar;
  double beat;
  /* In beats a minute. */
  double tempo;
  int32_t numerator;
  int32_t denominator;
  /* Such as "Am7". It is "" where the harmony is a scale, and not a written chord. */
  const char* chord;
  const char* key;
  const char* scale;
  /* It is "" in a score with no sections. */
  const char* section;
  /* The built-in's name, or the file's without its folder and its ending. */
  const char* scenario;
} crosstown_position;

/* How a layer, a bus or the whole "mix" has been since the meters were last taken. */
typedef struct crosstown_meter {
  uint32_t size;
  int32_t reserved;
  /* The largest sample that it gave, where 1 is full scale. */
  double peak;
  /* The most that its effects turned it down, in decibels. */
  double reduction;
  const char* name;
} crosstown_meter;

/* One field of an event: its text, or its number if the text is null. 0 and 1 serve for false and true. */
typedef struct crosstown_field {
  const char* name;
  const char* text;
  double number;
} crosstown_field;

/* Any thread. `size` is sizeof(crosstown_options). */
CROSSTOWN_API crosstown_result crosstown_default_options(crosstown_options* options, size_t size);
/* Any thread but the audio thread. `scenario` is a built-in name or a path. Null options are the defaults. */
CROSSTOWN_API crosstown_result crosstown_create(const char* scenario, const crosstown_options* options,
                                                crosstown_engine** engine);
/* Game thread, once no other thread is using it. Null is allowed. */
CROSSTOWN_API void crosstown_destroy(crosstown_engine* engine);
/* Game thread, once. It returns when the opening is composed. */
CROSSTOWN_API crosstown_result crosstown_start(crosstown_engine* engine);
/* Game thread, but not from a listener. Plays the first scenario again from its opening, with the same seed
 * and subscriptions, and time counts from 0 again. The audio thread may go on rendering meanwhile. */
CROSSTOWN_API crosstown_result crosstown_restart(crosstown_engine* engine);
/* Any thread but the audio thread. The next block has this rate, and the music goes on from the same place.
 */
CROSSTOWN_API crosstown_result crosstown_set_sample_rate(crosstown_engine* engine, int32_t hertz);
/* Without `has_thread`: one thread calls this at least once a lookahead. */
CROSSTOWN_API crosstown_result crosstown_compose(crosstown_engine* engine);

/* Audio thread. Fills `samples` with left and right in turn. It never allocates, locks or waits. Before the
 * start it gives silence. */
CROSSTOWN_API crosstown_result crosstown_render(crosstown_engine* engine, float* samples, int32_t frames);
/* Any one thread, in place of that. It waits for the composer, and so can run faster than real time. */
CROSSTOWN_API crosstown_result crosstown_render_offline(crosstown_engine* engine, float* samples,
                                                        int32_t frames);

/* In place of those two. `buses` has a block for each of the options' buses, and `samples` gets only what is
 * in none of them. All the blocks add up to the mix. */
CROSSTOWN_API crosstown_result crosstown_render_buses(crosstown_engine* engine, float* samples,
                                                      float* const* buses, int32_t frames);
CROSSTOWN_API crosstown_result crosstown_render_buses_offline(crosstown_engine* engine, float* samples,
                                                              float* const* buses, int32_t frames);

/* Game thread. An event at a time in seconds of audio, which never decreases. `type` may be the name of a
 * signal. */
CROSSTOWN_API crosstown_result crosstown_post(crosstown_engine* engine, double seconds, const char* type,
                                              const crosstown_field* fields, int32_t field_count);
/* Game thread. The same, from one line of an event log. */
CROSSTOWN_API crosstown_result crosstown_post_line(crosstown_engine* engine, const char* json);

/* Game thread. It is heard as soon as the composer can, as the next three are. */
CROSSTOWN_API crosstown_result crosstown_set_parameter(crosstown_engine* engine, const char* name,
                                                       double value);
/* Game thread. If the score gives it `at: now` and a short phrase or clip, that is rendered in this call, and
 * sounds from the next block, even in a pause. */
CROSSTOWN_API crosstown_result crosstown_signal(crosstown_engine* engine, const char* name,
                                                const crosstown_field* fields, int32_t field_count);
/* Game thread. Any key under music, layers, mix, buses or snapshots. The value is read as YAML. */
CROSSTOWN_API crosstown_result crosstown_set(crosstown_engine* engine, const char* key, const char* value);
/* Game thread. It takes effect on a bar line, or where the scenario's transition says. */
CROSSTOWN_API crosstown_result crosstown_enter(crosstown_engine* engine, const char* section);
/* Game thread. These two take effect on a bar line. */
CROSSTOWN_API crosstown_result crosstown_change_scenario(crosstown_engine* engine, const char* scenario);
/* Game thread. New text for the scenario that is playing, which goes on from the same section and bar.
   Text with the name of another is kept for when that is next played. */
CROSSTOWN_API crosstown_result crosstown_edit(crosstown_engine* engine, const char* yaml);
/* Game thread. The same, from text or from a file of `crosstown pack`, which brings its own samples. */
CROSSTOWN_API crosstown_result crosstown_edit_bytes(crosstown_engine* engine, const void* bytes, size_t size);
/* Any thread but the audio thread. Loads a scenario now, so that changing to it takes no time, and holds it
 * until it is unloaded. One that is playing is then freed once it has been left. */
CROSSTOWN_API crosstown_result crosstown_prepare(crosstown_engine* engine, const char* scenario);
CROSSTOWN_API crosstown_result crosstown_unload(crosstown_engine* engine, const char* scenario);
/* Game thread. The music fades out in 30 ms, and its time then stands still. */
CROSSTOWN_API crosstown_result crosstown_pause(crosstown_engine* engine);
CROSSTOWN_API crosstown_result crosstown_resume(crosstown_engine* engine);

/* Game thread. `name` is a layer, a sound, "beat", "bar", "harmony", "section" or "scenario". Its moments
 * wait for crosstown_poll from the block in which they sound. `subscription` may be null. */
CROSSTOWN_API crosstown_result crosstown_watch(crosstown_engine* engine, const char* name,
                                               uint32_t* subscription);
/* Game thread. Set `moment->size` first. It gives CROSSTOWN_NOT_NOW when none is waiting. */
CROSSTOWN_API crosstown_result crosstown_poll(crosstown_engine* engine, crosstown_moment* moment);
/* Game thread. The listener is called on the audio thread, and must not block. With `is_ahead`, it is called
 * where the composing is done, about a lookahead early, and may post. */
CROSSTOWN_API crosstown_result crosstown_subscribe(crosstown_engine* engine, const char* name,
                                                   int32_t is_ahead, crosstown_listener listener,
                                                   void* context, uint32_t* subscription);
/* Game thread. A call that has begun on another thread may still be running when it returns. */
CROSSTOWN_API crosstown_result crosstown_unsubscribe(crosstown_engine* engine, uint32_t subscription);

/* Any thread but the audio thread. Set `status->size` first. */
CROSSTOWN_API crosstown_result crosstown_get_status(const crosstown_engine* engine, crosstown_status* status);

/* Any thread but the audio thread. These tell of what is being heard. Set the struct's size first. Its text
 * lasts until this thread next makes the same call. */
CROSSTOWN_API crosstown_result crosstown_get_position(const crosstown_engine* engine,
                                                      crosstown_position* position);
CROSSTOWN_API crosstown_result crosstown_get_parameter(const crosstown_engine* engine, const char* name,
                                                       double* value);
/* Count `index` up from 0 until these two give CROSSTOWN_NOT_NOW. Index 0 takes the whole list, and the
 * others read this thread's copy of that. The meters start when they are first taken, so that list is empty.
 */
CROSSTOWN_API crosstown_result crosstown_get_item(const crosstown_engine* engine, int32_t list, int32_t index,
                                                  crosstown_item* item);
CROSSTOWN_API crosstown_result crosstown_take_meter(crosstown_engine* engine, int32_t index,
                                                    crosstown_meter* meter);

/* Game thread, with `record`. The bytes last until this thread next asks for any. */
CROSSTOWN_API crosstown_result crosstown_recording(const crosstown_engine* engine, const char** log,
                                                   size_t* size);
/* Game thread. The state of the music, for the option `save`. The bytes last as those do. */
CROSSTOWN_API crosstown_result crosstown_save(const crosstown_engine* engine, const void** save,
                                              size_t* size);
/* Any thread but the audio thread, with `stream_log`. The whole lines that the recording has gained since the
 * last call, which last as those bytes do. Add them to a file, and that renders to what had been played. */
CROSSTOWN_API crosstown_result crosstown_take_log(crosstown_engine* engine, const char** lines, size_t* size);
/* Any thread. The scenario that a save needs. The name lasts until this thread next asks. */
CROSSTOWN_API crosstown_result crosstown_scenario_of(const void* save, size_t size, const char** scenario);

/* A song tells of a MIDI file's beats and markers, in step with audio that the game plays. Use it from one
 * thread at a time. Of the options it takes `sample_rate`, `bytes`, `read`, `warn` and `context`, and each of
 * `set` is as for
 * --track. `tracks_file` may be null. */
CROSSTOWN_API crosstown_result crosstown_song_create(const char* path, const char* tracks_file,
                                                     const crosstown_options* options, crosstown_song** song);
CROSSTOWN_API void crosstown_song_destroy(crosstown_song* song);
/* `name` is a track, a label, or "marker". With a null listener, its moments wait for crosstown_song_poll. */
CROSSTOWN_API crosstown_result crosstown_song_subscribe(crosstown_song* song, const char* name,
                                                        crosstown_listener listener, void* context);
/* Tells of the next block. It never allocates, locks or waits, and gives CROSSTOWN_NOT_NOW once the song is
 * over. */
CROSSTOWN_API crosstown_result crosstown_song_advance(crosstown_song* song, int32_t frames);
/* One other thread may call this meanwhile. */
CROSSTOWN_API crosstown_result crosstown_song_poll(crosstown_song* song, crosstown_moment* moment);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
