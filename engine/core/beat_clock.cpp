#include "core/beat_clock.hpp"

namespace crosstown {
namespace {

// A day of microseconds times a tempo passes 64 bits.
__extension__ using Wide = __int128;

constexpr Micros thousand_minutes = one_minute * 1000;

std::int64_t rescale(std::int64_t value, std::int64_t numerator, std::int64_t denominator) {
  return static_cast<std::int64_t>((Wide{value} * numerator + denominator / 2) / denominator);
}

}  // namespace

Frames BeatClock::frame_at(BeatTicks tick) const {
  return {rescale(tick.count, rate_.frames(thousand_minutes).count, ticks_per_thousand_minutes())};
}

Micros BeatClock::time_at(BeatTicks tick) const {
  return {rescale(tick.count, thousand_minutes.count, ticks_per_thousand_minutes())};
}

BeatTicks BeatClock::tick_at(Frames frame) const {
  return {rescale(frame.count, ticks_per_thousand_minutes(), rate_.frames(thousand_minutes).count)};
}

BeatTicks BeatClock::first_tick_from(Micros time) const {
  const Wide product = Wide{time.count} * ticks_per_thousand_minutes();
  return {static_cast<std::int64_t>((product + thousand_minutes.count - 1) / thousand_minutes.count)};
}

}  // namespace crosstown
