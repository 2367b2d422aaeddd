#include "batch/metre_measures.hpp"

#include <algorithm>
#include <cstdlib>

namespace crosstown::batch {

void MetreMeasures::play(const score::Cue& cue) {
  reach(cue.beat);
  match(
      cue.what, [&](const score::MeterChange& what) { change(what.meter, cue.beat); },
      [&](const score::Note& note) {
        if (note.layer->bearing.sets_groove) on_pulse_.add(is_on_pulse(cue.beat) ? 1 : 0, note.gain);
      });
}

void MetreMeasures::reach(BeatTicks now) {
  if (now <= reached_) return;
  const double passed = in_beats(now - reached_);
  bar_length_.add(in_beats(pulses_.back()), passed);
  uneven_pulses_.add(unevenness_, passed);
  reached_ = now;
}

void MetreMeasures::change(const Meter& meter, BeatTicks now) {
  pulses_ = meter.pulses();
  first_bar_line_ = now;
  std::vector<BeatTicks> lengths;
  for (std::size_t next = 1; next < pulses_.size(); ++next)
    lengths.push_back(pulses_[next] - pulses_[next - 1]);
  unevenness_ = 1 - ratio(std::ranges::min(lengths), std::ranges::max(lengths));
}

// A strummed or loosely played note still marks its pulse.
bool MetreMeasures::is_on_pulse(BeatTicks onset) const {
  constexpr BeatTicks leeway = one_beat / 16;
  const BeatTicks place = (onset - first_bar_line_) % pulses_.back();
  return std::ranges::any_of(pulses_,
                             [&](BeatTicks pulse) { return std::abs((place - pulse).count) < leeway.count; });
}

void MetreMeasures::fill(Measures& measures) const {
  measures[Measure::bar_length] = bar_length_.value().value_or(in_beats(pulses_.back()));
  measures[Measure::uneven_pulses] = uneven_pulses_.value().value_or(unevenness_);
  measures[Measure::on_pulse] = on_pulse_.value();
}

}  // namespace crosstown::batch
