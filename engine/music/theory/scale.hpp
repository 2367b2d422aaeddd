// A named set of pitch classes with a root, such as D Dorian.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "theory/pitch.hpp"

namespace crosstown::theory {

/// What may sound in the low register.
enum class LowVoicing { roots, roots_and_fifths };

class Scale {
 public:
  /// `intervals` are counted from the root. With no `mode`, the scale is named by its notes.
  Scale(PitchClass root, std::string mode, std::span<const Semitones> intervals,
        LowVoicing low_voicing = LowVoicing::roots);

  /// For one that is about to be loaded from a save.
  Scale() = default;

  void keep(auto& state) {
    state("root tones mode low_voicing", root_, tones_, mode_, low_voicing_);
    tones_.add(root_);
  }

  PitchClass root() const { return root_; }
  PitchSet tones() const { return tones_; }
  std::string name(const std::function<std::string(PitchClass)>& spell = usual_name) const;
  bool contains(Pitch pitch) const { return tones_.contains(PitchClass(pitch)); }
  bool allows_low_fifth() const;

  /// Rising from the root.
  std::vector<PitchClass> pitch_classes() const;
  /// The closest pitch in the scale; the lower of two equally close.
  Pitch nearest(Pitch pitch) const { return tones_.nearest(pitch); }

  Scale transposed(Semitones step) const;
  /// The same notes, with one of them for the root.
  Scale on(PitchClass root, LowVoicing low_voicing) const;
  /// The tonic of the major key that has the most of its tones: C for D Dorian.
  PitchClass parent_major() const;

  /// Two names for the same root and tones sound the same, so they are equal.
  friend bool operator==(const Scale& a, const Scale& b) {
    return a.root_ == b.root_ && a.tones_ == b.tones_;
  }

 private:
  static std::string usual_name(PitchClass tone) { return std::string(tone.name()); }

  PitchClass root_;
  PitchSet tones_;
  std::string mode_;
  LowVoicing low_voicing_ = LowVoicing::roots;
};

}  // namespace crosstown::theory
