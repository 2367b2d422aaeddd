#include "theory/scale.hpp"

#include <fmt/core.h>

namespace crosstown::theory {

Scale::Scale(PitchClass root, std::string mode, std::span<const Semitones> intervals, LowVoicing low_voicing)
    : root_(root), mode_(std::move(mode)), low_voicing_(low_voicing) {
  tones_.add(root);
  for (const Semitones interval : intervals) tones_.add(root + interval);
}

std::string Scale::name(const std::function<std::string(PitchClass)>& spell) const {
  if (!mode_.empty()) return fmt::format("{} {}", spell(root_), mode_);
  std::string spelt;
  for (const PitchClass tone : pitch_classes()) spelt += fmt::format(" {}", spell(tone));
  return spelt.substr(1);
}

bool Scale::allows_low_fifth() const {
  return low_voicing_ == LowVoicing::roots_and_fifths && tones_.contains(root_ + fifth);
}

std::vector<PitchClass> Scale::pitch_classes() const {
  std::vector<PitchClass> rising;
  for (Semitones step = 0; step < octave; ++step) {
    if (tones_.contains(root_ + step)) rising.push_back(root_ + step);
  }
  return rising;
}

Scale Scale::transposed(Semitones step) const {
  Scale moved(root_ + step, mode_, {}, low_voicing_);
  for (const PitchClass tone : pitch_classes()) moved.tones_.add(tone + step);
  return moved;
}

Scale Scale::on(PitchClass root, LowVoicing low_voicing) const {
  Scale turned(root, root == root_ ? mode_ : "", {}, low_voicing);
  turned.tones_ = tones_;
  return turned;
}

// A scale of few notes fits several keys, so the one whose tonic chord it holds wins.
PitchClass Scale::parent_major() const {
  PitchClass best;
  int most = 0;
  for (Semitones step = 0; step < octave; ++step) {
    const auto shared_with = [&](std::initializer_list<Semitones> intervals) {
      return tones_.common_with(Scale(root_ + step, {}, intervals).tones_);
    };
    const int fit = 4 * shared_with({2, 4, 5, 7, 9, 11}) + shared_with({4, 7});
    if (fit <= most) continue;
    most = fit;
    best = root_ + step;
  }
  return best;
}

}  // namespace crosstown::theory
