#include "theory/rhythm.hpp"

#include <numeric>

namespace crosstown::theory {

Rhythm::Rhythm(std::vector<BeatTicks> steps, BeatTicks offset)
    : steps_(std::move(steps)),
      offset_(offset),
      length_(std::accumulate(steps_.begin(), steps_.end(), BeatTicks{})) {}

BeatTicks Rhythm::grid() const {
  std::int64_t divisor = std::gcd(one_beat.count, offset_.count);
  for (const BeatTicks step : steps_) divisor = std::gcd(divisor, step.count);
  return {divisor};
}

Rhythm::Onset Rhythm::first_onset_from(BeatTicks time) const {
  BeatTicks at = time > offset_ ? time - (time - offset_) % length_ : offset_;
  for (std::size_t index = 0;; index = (index + 1) % steps_.size()) {
    if (at >= time) return {at, steps_[index]};
    at += steps_[index];
  }
}

std::vector<Rhythm::Onset> Rhythm::onsets_between(BeatTicks start, BeatTicks end) const {
  std::vector<Onset> onsets;
  for (Onset onset = first_onset_from(start); onset.at < end; onset = first_onset_from(onset.at + onset.step))
    onsets.push_back(onset);
  return onsets;
}

}  // namespace crosstown::theory
