/* Tells the JavaScript how the compiler has laid out each struct, as _sizeof_TYPE() and _TYPE_MEMBER(). */
#include <emscripten.h>

#include "crosstown/crosstown.h"

#define SIZE(type) \
  EMSCRIPTEN_KEEPALIVE size_t sizeof_##type(void) { return sizeof(crosstown_##type); }
#define AT(type, member) \
  EMSCRIPTEN_KEEPALIVE size_t type##_##member(void) { return offsetof(crosstown_##type, member); }

SIZE(options)
AT(options, sample_rate)
AT(options, seed)
AT(options, has_seed)
AT(options, has_thread)
AT(options, record)
AT(options, simulate)
AT(options, set_count)
AT(options, set)
AT(options, save)
AT(options, save_size)
AT(options, bytes)
AT(options, bytes_size)
AT(options, read)
AT(options, warn)
AT(options, buses)
AT(options, bus_count)
AT(options, stream_log)

SIZE(moment)
AT(moment, frame)
AT(moment, beat)
AT(moment, gain)
AT(moment, pan)
AT(moment, pitch)
AT(moment, group)
AT(moment, tones)
AT(moment, track)
AT(moment, label)

SIZE(status)
AT(status, voices)
AT(status, frames_rendered)
AT(status, now)
AT(status, has_finished)
AT(status, error)
AT(status, bytes_held)

SIZE(item)
AT(item, is_built_in)
AT(item, low)
AT(item, high)
AT(item, start)
AT(item, value)
AT(item, name)

SIZE(position)
AT(position, tones)
AT(position, seconds)
AT(position, beats)
AT(position, bar)
AT(position, beat)
AT(position, tempo)
AT(position, numerator)
AT(position, denominator)
AT(position, chord)
AT(position, key)
AT(position, scale)
AT(position, section)
AT(position, scenario)

SIZE(meter)
AT(meter, peak)
AT(meter, reduction)
AT(meter, name)

SIZE(field)
AT(field, name)
AT(field, text)
AT(field, number)
