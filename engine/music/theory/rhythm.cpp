#include "theory/rhythm.hpp"

#include <algorithm>
#include <numeric>

#include "core/timeline.hpp"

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

namespace {

/// From the rhythm's offset, with the end of the cycle last.
std::vector<BeatTicks> onsets_of(const Rhythm& rhythm) {
  std::vector<BeatTicks> onsets{rhythm.offset()};
  for (const BeatTicks step : rhythm.steps()) onsets.push_back(onsets.back() + step);
  return onsets;
}

/// Onsets that rounding has pushed together stay a tick apart.
Rhythm through(const std::vector<BeatTicks>& onsets) {
  std::vector<BeatTicks> steps;
  BeatTicks at = onsets.front();
  for (std::size_t index = 1; index < onsets.size(); ++index)
    at += steps.emplace_back(std::max(BeatTicks{1}, onsets[index] - at));
  return Rhythm(steps, onsets.front());
}

}  // namespace

Rhythm Rhythm::cropped(BeatTicks length) const {
  std::vector<BeatTicks> onsets;
  for (BeatTicks at = offset_; at < offset_ + length; at += steps_[(onsets.size() - 1) % steps_.size()])
    onsets.push_back(at);
  onsets.push_back(offset_ + length);
  return through(onsets);
}

Rhythm Rhythm::rotated(int places) const {
  const auto size = static_cast<int>(steps_.size());
  std::vector<BeatTicks> steps = steps_;
  std::rotate(steps.begin(), steps.begin() + (places % size + size) % size, steps.end());
  return Rhythm(steps, offset_);
}

Rhythm Rhythm::scaled_by(double factor) const {
  std::vector<BeatTicks> onsets = onsets_of(*this);
  for (BeatTicks& onset : onsets) onset = scaled(onset, factor);
  return through(onsets);
}

// The cycle is repeated until it fills whole beats, since an onset swings by its place in the beat.
Rhythm Rhythm::swung(Share amount) const {
  constexpr int most_repeats = 16;
  int repeats = 1;
  while (length_ * repeats % one_beat != BeatTicks{} && repeats < most_repeats) ++repeats;
  std::vector<BeatTicks> onsets = onsets_of(cropped(length_ * repeats));
  for (BeatTicks& onset : onsets) onset = Swing::of_eighths(amount).moved(onset);
  onsets.back() = onsets.front() + length_ * repeats;
  return through(onsets);
}

Rhythm Rhythm::with_noise(Share amount, Rng& rng) const {
  std::vector<BeatTicks> onsets = onsets_of(*this);
  for (std::size_t index = 1; index < steps_.size(); ++index) {
    const BeatTicks reach =
        part_of(std::min(steps_[index - 1], steps_[index]), std::min(amount, percent(45)));
    onsets[index] += rng.between(BeatTicks{} - reach, reach);
  }
  return through(onsets);
}

Rhythm euclidean(Gate gate, BeatTicks slot) {
  std::vector<BeatTicks> onsets;
  for (int index = 0; index <= gate.slots; ++index) {
    if (gate.is_open(index)) onsets.push_back(slot * index);
  }
  return through(onsets);
}

const Rhythm& shortest(std::span<const Rhythm> rhythms) {
  return *std::ranges::min_element(rhythms, {}, &Rhythm::length);
}

}  // namespace crosstown::theory
