#include "radar/part_curve.hpp"

#include <algorithm>

namespace crosstown::radar {

// In General MIDI the level goes with the square of the volume and of the expression, and 0 and 1 are both
// hard left.
PartCurve::PartCurve(std::span<const midi::ControllerChange> changes, const midi::TempoMap& tempo,
                     SampleRate rate) {
  constexpr midi::Controllers usual;
  for (const midi::ControllerChange& change : changes) {
    const midi::Controllers& now = change.controllers;
    const Frames start = rate.frames(tempo.time_at(change.start));
    const double fader = 1.0 * now.volume * now.expression / (usual.volume * usual.expression);
    Step step{
        .start = start, .gain = fader * fader, .cents = now.bend_cents, .energy_before = energy_until(start)};
    if (now.pan) step.pan = std::max(-1.0, (*now.pan - 64) / 63.0);
    steps_.push_back(step);
  }
}

std::optional<Frames> PartCurve::next_change(Frames frame) const {
  const auto next = after(frame);
  return next == steps_.end() ? std::nullopt : std::optional(next->start);
}

double PartCurve::power(Frames start, Frames length) const {
  return std::max(0.0, energy_until(start + length) - energy_until(start)) /
         static_cast<double>(length.count);
}

std::vector<PartCurve::Step>::const_iterator PartCurve::after(Frames frame) const {
  return std::ranges::upper_bound(steps_, frame, {}, &Step::start);
}

double PartCurve::energy_until(Frames frame) const {
  const Step& step = at(frame);
  return step.energy_before + step.gain * step.gain * static_cast<double>((frame - step.start).count);
}

}  // namespace crosstown::radar
