// A theme for a melody that has been given none.
#include <algorithm>
#include <array>

#include "theory/development.hpp"

namespace crosstown::theory {

namespace {

/// The places of a bar's onsets: each pulse is held, split or passed over. There are at least two.
std::vector<BeatTicks> invent_rhythm(const Meter& meter, Rng& rng) {
  const std::vector<BeatTicks> pulses = meter.pulses();
  std::vector<BeatTicks> onsets;
  for (std::size_t pulse = 0; pulse + 1 < pulses.size(); ++pulse) {
    const int draw = rng.between(0, 9);
    const BeatTicks upbeat =
        pulses[pulse + 1] - std::min(one_beat / 2, (pulses[pulse + 1] - pulses[pulse]) / 2);
    if (pulse == 0 || draw >= 3) onsets.push_back(pulses[pulse]);
    if (draw >= 7 || draw == 0 || (onsets.size() == 1 && pulse + 2 == pulses.size()))
      onsets.push_back(upbeat);
  }
  return onsets;
}

}  // namespace

Phrase invent_theme(const Meter& meter, Rng& rng) {
  const BeatTicks bar = meter.length();
  Phrase theme{.length = bar * 4, .bar_length = bar};
  const auto add_bar = [&](int index, const std::vector<BeatTicks>& onsets, const auto& step_at) {
    for (std::size_t note = 0; note < onsets.size(); ++note) {
      const BeatTicks end = note + 1 < onsets.size() ? onsets[note + 1] : bar;
      theme.notes.push_back(
          {bar * index + onsets[note], end - onsets[note], 0, Degree{step_at(static_cast<int>(note))}});
    }
  };

  const std::vector<BeatTicks> rhythm = invent_rhythm(meter, rng);
  std::vector<int> motif{rng.pick(std::array{0, 2, 4})};
  for (int move = 0; motif.size() < rhythm.size();) {
    move = std::abs(move) > 1 ? -move / std::abs(move) : rng.pick(std::array{1, 1, -1, -1, 2, -2, 3});
    motif.push_back(motif.back() + (motif.back() + move < -1 || motif.back() + move > 6 ? -move : move));
  }
  const int shift = rng.pick(std::array{1, -1, 2});
  add_bar(0, rhythm, [&](int note) { return motif[note]; });
  add_bar(1, rhythm, [&](int note) { return motif[note] + shift; });

  const std::vector<BeatTicks> descent = invent_rhythm(meter, rng);
  const int peak = std::ranges::max(motif) + std::max(shift, 0) + 1;
  const auto count = static_cast<int>(descent.size());
  const int landing = peak - count > 2 ? 4 : (peak - count > 0 ? 2 : 0);
  add_bar(2, descent, [&](int note) { return std::max(peak - note, landing + (count - note) % 2); });
  add_bar(3, {BeatTicks{}}, [&](int /*note*/) { return landing; });
  theme.notes.back().length = bar * 3 / 4;
  return theme;
}

}  // namespace crosstown::theory
