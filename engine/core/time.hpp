// The clocks. Convert absolute positions between them; adding up rounded steps drifts.
#pragma once

#include <limits>

#include "core/types.hpp"

namespace crosstown {

/// Listening time, in which events are stamped. It never pauses.
using Micros = Count<struct MicrosecondUnit>;
/// Game time, which stops and speeds up with the game.
using SimTicks = Count<struct SimTickUnit>;
/// Musical time.
using BeatTicks = Count<struct BeatTickUnit>;
/// Audio time: one sample of each channel.
using Frames = Count<struct FrameUnit>;

inline constexpr Micros one_second{1'000'000};
inline constexpr Micros one_minute = one_second * 60;
inline constexpr Micros one_hour = one_minute * 60;

/// At normal game speed.
inline constexpr SimTicks one_game_second{30};
inline constexpr SimTicks one_game_hour{25};

/// 64 x 3 x 5 x 7, so that triplets, quintuplets and septuplets are exact. It also fits a MIDI file's header.
inline constexpr BeatTicks one_beat{6720};

constexpr Micros seconds(double value) { return scaled(one_second, value); }
constexpr double in_seconds(Micros time) { return ratio(time, one_second); }
constexpr SimTicks game_seconds(double value) { return scaled(one_game_second, value); }
constexpr BeatTicks beats(double value) { return scaled(one_beat, value); }
constexpr double in_beats(BeatTicks time) { return ratio(time, one_beat); }

/// A beat is a quarter note, in every metre.
struct Tempo {
  std::int64_t millibeats_per_minute = 72'000;

  constexpr double bpm() const { return static_cast<double>(millibeats_per_minute) / 1000; }
  friend constexpr bool operator==(Tempo, Tempo) = default;
};

constexpr Tempo bpm(double value) { return {nearest_whole(value * 1000)}; }

struct SampleRate {
  std::int64_t hertz = 48'000;

  constexpr bool is_supported() const { return hertz == 44'100 || hertz == 48'000 || hertz == 96'000; }
  constexpr Frames frames(Micros time) const {
    return {(time.count * hertz + one_second.count / 2) / one_second.count};
  }
  constexpr Micros time(Frames position) const { return {position.count * one_second.count / hertz}; }
};

/// The nearest frame at another rate.
constexpr Frames converted(Frames place, SampleRate from, SampleRate to) {
  return {(place.count * to.hertz + from.hertz / 2) / from.hertz};
}

inline constexpr Frames last_frame{std::numeric_limits<std::int64_t>::max() / 4};

}  // namespace crosstown
