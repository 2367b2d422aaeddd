#include "theory/rhythm.hpp"

#include <algorithm>
#include <numeric>

#include "core/names.hpp"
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

struct Family {
  std::string_view name;
  std::vector<Rhythm> rhythms;
};

/// Steps and offset are counted in `division`ths of a beat.
Rhythm counted(int division, const std::vector<int>& counts, int late = 0) {
  const BeatTicks unit = one_beat / division;
  return Rhythm(mapped(counts, [&](int count) { return unit * count; }), unit * late);
}

std::vector<Family> claves() {
  return {
      {"custom", {counted(4, {2, 3, 2, 4, 2, 3})}},
      {"bell 1", {counted(4, {3, 3, 4, 2, 4})}},
      {"bell 2", {counted(4, {3, 1, 3, 1, 2, 2, 3, 1})}},
      {"bell 3", {counted(4, {1, 2, 1, 2, 2, 2, 2, 2, 2})}},
      {"son clave", {counted(4, {3, 3, 3, 3, 4})}},
      {"jobim", {counted(4, {3, 3, 4, 3, 3})}},
      {"samba a", {counted(4, {1, 2, 2, 2, 1, 2, 2, 2, 2})}},
      {"samba b", {counted(4, {2, 2, 2, 1, 2, 2, 2, 3}, 1)}},
      {"samba c", {counted(4, {2, 3, 4, 3, 2, 2}, 1)}},
      {"partido alto", {counted(4, {2, 3, 2, 2, 3, 2, 2})}},
      {"maracatu 3:2", {counted(4, {1, 2, 1, 2, 2, 2, 2, 1, 2, 1})}},
      {"maracatu 2:3", {counted(4, {2, 2, 2, 2, 1, 2, 1, 2, 2})}},
      {"ijexa", {counted(4, {1, 2, 2, 1, 2, 2, 2, 2, 2})}},
  };
}

std::vector<Family> make_library() {
  std::vector<Family> library = claves();
  Family all_claves{"claves", {}};
  for (const Family& clave : library) all_claves.rhythms.push_back(clave.rhythms.front());
  library.push_back(all_claves);
  library.push_back({"duplets",
                     {counted(2, {1}), counted(2, {2}), counted(2, {2}, 1), counted(2, {3, 3, 2}),
                      counted(2, {2, 1, 1}), counted(2, {1, 2, 1, 2, 2}), counted(2, {3}), counted(4, {3}),
                      counted(4, {3, 3, 2}), counted(2, {1, 3}, 1)}});
  library.push_back({"triplets",
                     {counted(3, {2}), counted(3, {2, 1}), counted(3, {4}), counted(3, {3, 2, 1}),
                      counted(3, {2, 2, 3, 2, 3}), counted(3, {3}, 2)}});
  library.push_back({"quintuplets",
                     {counted(5, {4}), counted(5, {3, 2}), counted(5, {2, 3, 5}), counted(5, {3, 3, 4}),
                      counted(5, {5}, 3)}});
  library.push_back({"euclidean", {}});
  for (const Gate gate :
       {Gate{3, 8}, Gate{5, 16}, Gate{7, 16}, Gate{5, 12}, Gate{2, 5}, Gate{3, 7}, Gate{4, 9}})
    library.back().rhythms.push_back(euclidean(gate, one_beat / 4));
  return library;
}

const std::vector<Family>& families() {
  static const std::vector<Family> library = make_library();
  return library;
}

}  // namespace

std::vector<std::string_view> rhythm_names() { return names_in(families()); }

std::vector<Rhythm> rhythms_named(std::string_view name) {
  return families()[require_name("rhythm", name, rhythm_names())].rhythms;
}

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
  return through(mapped(onsets_of(*this), [&](BeatTicks onset) { return scaled(onset, factor); }));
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
