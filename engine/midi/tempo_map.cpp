#include "midi/tempo_map.hpp"

#include <algorithm>

namespace crosstown::midi {

void TempoMap::change(SongTicks at, Micros beat_length) {
  if (beat_length != spans_.back().beat_length)
    spans_.push_back({at, beat_length, spans_.back().elapsed_at(at)});
}

Micros TempoMap::time_at(SongTicks position) const {
  constexpr Micros latest = one_hour * 1000;
  const Span& span = *std::prev(std::ranges::upper_bound(spans_, position, {}, &Span::start));
  const Exact time = (span.elapsed_at(position) + beat_.count / 2) / beat_.count;
  return {static_cast<std::int64_t>(std::min(time, Exact{latest.count}))};
}

SongTicks TempoMap::position_at(Micros time) const {
  const Exact elapsed = Exact{time.count} * beat_.count;
  const Span& span = *std::prev(std::ranges::upper_bound(spans_, elapsed, {}, &Span::elapsed));
  const Exact ticks = (elapsed - span.elapsed + span.beat_length.count / 2) / span.beat_length.count;
  return span.start + SongTicks{static_cast<std::int64_t>(ticks)};
}

}  // namespace crosstown::midi
