#include "midi/conductor_track.hpp"

#include <fmt/core.h>
#include <bit>

#include "core/types.hpp"

namespace crosstown::midi {

ConductorTrack::ConductorTrack(std::string_view title, const Timeline& timeline)
    : track_(title), timeline_(timeline) {
  const Meter meter = timeline.bar_at({}).meter;
  const auto halvings = static_cast<char>(std::countr_zero(static_cast<unsigned>(meter.denominator)));
  constexpr char clocks_per_click = 24;
  constexpr char thirty_seconds_per_beat = 8;
  track_.meta(
      {}, Meta::metre,
      std::string{static_cast<char>(meter.numerator), halvings, clocks_per_click, thirty_seconds_per_beat});
  keep_time_until({});
}

void ConductorTrack::play(const score::Cue& cue) {
  match(
      cue.what,
      [&](const score::HarmonyChange& change) {
        if (change.outcome != score::Outcome::timeout) mark(cue.beat, change.scale.name());
      },
      [&](const score::CityReport& city) {
        if (std::exchange(week_, city.week) != city.week) mark(cue.beat, fmt::format("Week {}", city.week));
      });
}

void ConductorTrack::finish(BeatTicks end, ByteSink& sink) {
  keep_time_until(end);
  track_.finish(end, sink);
}

void ConductorTrack::mark(BeatTicks at, std::string_view text) {
  keep_time_until(at);
  track_.meta(at, Meta::marker, text);
}

void ConductorTrack::keep_time_until(BeatTicks at) {
  constexpr int span_beats = 256;
  while (next_correction_ <= at) {
    const BeatTicks span_end = next_correction_ + one_beat * span_beats;
    const Micros beat_length =
        (timeline_.time_at(span_end) - player_time_ + Micros{span_beats / 2}) / span_beats;
    if (std::exchange(beat_length_, beat_length) != beat_length) {
      track_.meta(next_correction_, Meta::tempo, big_endian(beat_length.count, 3));
    }
    player_time_ += beat_length * span_beats;
    next_correction_ = span_end;
  }
}

}  // namespace crosstown::midi
