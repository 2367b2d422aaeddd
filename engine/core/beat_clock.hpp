// Exact conversions between musical, listening and audio time at one tempo.
#pragma once

#include "core/time.hpp"

namespace crosstown {

struct Tempo {
  std::int64_t millibeats_per_minute = 72'000;

  constexpr double bpm() const { return static_cast<double>(millibeats_per_minute) / 1000; }
};

constexpr Tempo bpm(double value) { return {nearest_whole(value * 1000)}; }

class BeatClock {
 public:
  BeatClock(Tempo tempo, SampleRate rate) : tempo_(tempo), rate_(rate) {}

  Tempo tempo() const { return tempo_; }
  SampleRate rate() const { return rate_; }

  Frames frame_at(BeatTicks tick) const;
  Micros time_at(BeatTicks tick) const;
  BeatTicks tick_at(Frames frame) const;
  /// Rounds up, so that an answer never sounds before its cause.
  BeatTicks first_tick_from(Micros time) const;

 private:
  std::int64_t ticks_per_thousand_minutes() const { return tempo_.millibeats_per_minute * one_beat.count; }

  Tempo tempo_;
  SampleRate rate_;
};

}  // namespace crosstown
