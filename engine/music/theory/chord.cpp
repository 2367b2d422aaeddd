#include "theory/chord.hpp"

#include <algorithm>
#include <span>

#include "core/types.hpp"

namespace crosstown::theory {

namespace {

struct ScaleFamily {
  std::array<Semitones, 7> intervals;
  std::array<std::string_view, 7> modes;
  /// In quarters of a tone shared with the key.
  int strangeness;
};

constexpr std::array scale_families{
    ScaleFamily{{0, 2, 4, 5, 7, 9, 11},
                {"Ionian", "Dorian", "Phrygian", "Lydian", "Mixolydian", "Aeolian", "Locrian"},
                0},
    ScaleFamily{{0, 2, 3, 5, 7, 9, 11},
                {"Melodic Minor", "Dorian b2", "Lydian Augmented", "Lydian Dominant", "Mixolydian b6",
                 "Locrian #2", "Altered"},
                3},
    ScaleFamily{{0, 2, 3, 5, 7, 8, 11},
                {"Harmonic Minor", "Locrian #6", "Ionian #5", "Dorian #4", "Phrygian Dominant", "Lydian #2",
                 "Ultralocrian"},
                3}};

/// For a chord that no scale holds: its own notes, and those of the key that rub against none of them.
Scale scale_around(const Chord& chord, Key key, LowVoicing low) {
  std::vector<PitchClass> tones = chord.pitch_classes();
  const PitchSet own = chord.tones();
  for (const PitchClass tone : key.scale().pitch_classes()) {
    if (!own.contains(tone + 1) && !own.contains(tone + -1)) tones.push_back(tone);
  }
  const auto interval_to = [&](PitchClass tone) { return tone.number() - tones.front().number(); };
  return {tones.front(), "", mapped(tones, interval_to), low};
}

}  // namespace

std::vector<PitchClass> Chord::pitch_classes() const {
  std::vector<PitchClass> all;
  const auto add = [&](NoteName name) {
    if (std::ranges::count(all, name.pitch_class()) == 0) all.push_back(name.pitch_class());
  };
  for (const Fifths interval : intervals) add(root + interval);
  add(bass);
  return all;
}

PitchSet Chord::tones() const {
  PitchSet set;
  for (const PitchClass tone : pitch_classes()) set.add(tone);
  return set;
}

// A fourth or a second stands in for a missing third, and a sixth for a seventh.
PitchSet Chord::guide_tones() const {
  constexpr std::array<std::array<Fifths, 4>, 2> thirds_and_sevenths{{{4, -3, -1, 2}, {-2, -9, 5, 3}}};
  PitchSet guides;
  for (const std::span<const Fifths> choices : thirds_and_sevenths) {
    const auto found = std::ranges::find_first_of(choices, intervals);
    if (found != choices.end()) guides.add((root + *found).pitch_class());
  }
  return guides;
}

PitchSet Chord::chief_tones(int most) const {
  const PitchSet guides = guide_tones();
  std::vector<PitchClass> ranked = pitch_classes();
  const auto rank_of = [&](PitchClass tone) {
    if (tone == bass.pitch_class()) return 0;
    if (guides.contains(tone)) return 1;
    if (tone == root.pitch_class()) return 3;
    return tone == root.pitch_class() + fifth ? 4 : 2;
  };
  std::ranges::stable_sort(ranked, {}, rank_of);
  // Of the added tones, the highest names the chord.
  std::reverse(std::ranges::lower_bound(ranked, 2, {}, rank_of),
               std::ranges::upper_bound(ranked, 2, {}, rank_of));
  PitchSet chief;
  for (const PitchClass tone : ranked) {
    if (chief.size() < most) chief.add(tone);
  }
  return chief;
}

Scale Chord::scale_in(Key key) const {
  const PitchSet own = tones();
  const PitchSet of_key = key.scale().tones();
  const LowVoicing low = bass == root && own.contains(root.pitch_class() + fifth)
                             ? LowVoicing::roots_and_fifths
                             : LowVoicing::roots;
  if (key.named != nullptr && of_key.common_with(own) == own.size())
    return key.scale().on(root.pitch_class(), low);
  std::optional<Scale> best;
  int most = 0;
  for (const ScaleFamily& family : scale_families) {
    for (std::size_t mode = 0; mode < family.modes.size(); ++mode) {
      std::array intervals_of_mode = family.intervals;
      for (Semitones& interval : intervals_of_mode) interval -= family.intervals[mode];
      Scale scale(root.pitch_class(), std::string(family.modes[mode]), intervals_of_mode, low);
      const int fit = 4 * scale.tones().common_with(of_key) - family.strangeness;
      if (scale.tones().common_with(own) < own.size() || (best && fit <= most)) continue;
      best = std::move(scale);
      most = fit;
    }
  }
  return best ? *best : scale_around(*this, key, low);
}

Spelling Chord::spelling_in(Key key) const {
  Spelling spelling(key);
  spelling.use(root, scale_in(key));
  spelling.use(bass);
  for (const Fifths interval : intervals) spelling.use(root + interval);
  return spelling;
}

}  // namespace crosstown::theory
