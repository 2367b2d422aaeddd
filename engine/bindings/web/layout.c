/* The JavaScript reads and writes these structs by offset, so the build fails if a member moves. */
#include "crosstown/crosstown.h"

#define AT(type, member, offset) _Static_assert(offsetof(type, member) == (offset), "see structs.js")

AT(crosstown_options, sample_rate, 4);
AT(crosstown_options, seed, 8);
AT(crosstown_options, has_seed, 24);
AT(crosstown_options, has_thread, 32);
AT(crosstown_options, record, 36);
AT(crosstown_options, simulate, 40);
AT(crosstown_options, set_count, 44);
AT(crosstown_options, set, 48);
AT(crosstown_options, save, 52);
AT(crosstown_options, save_size, 56);
AT(crosstown_options, bytes, 60);
AT(crosstown_options, bytes_size, 64);
AT(crosstown_options, read, 68);
AT(crosstown_options, warn, 72);

AT(crosstown_moment, frame, 8);
AT(crosstown_moment, beat, 16);
AT(crosstown_moment, gain, 24);
AT(crosstown_moment, pan, 32);
AT(crosstown_moment, pitch, 48);
AT(crosstown_moment, group, 52);
AT(crosstown_moment, tones, 56);
AT(crosstown_moment, track, 64);
AT(crosstown_moment, label, 68);

AT(crosstown_status, voices, 4);
AT(crosstown_status, frames_rendered, 8);
AT(crosstown_status, now, 56);
AT(crosstown_status, has_finished, 64);
AT(crosstown_status, error, 72);

AT(crosstown_field, text, 4);
AT(crosstown_field, number, 8);
