#include "theory/reharmony.hpp"

#include <algorithm>

namespace crosstown::theory {

namespace {

using Chords = std::vector<PlacedChord>;

Chord chord_on(NoteName root, std::string_view kind, std::vector<Fifths> intervals) {
  return {root.text() + std::string(kind), root, std::move(intervals), root};
}

/// It is never spelt as Fb or B#.
Chord dominant_on(NoteName root) { return chord_on({within(root.from_c, -6, 10)}, "7", {0, 4, 1, -2}); }

bool is_dominant(const Chord& chord) {
  return std::ranges::count(chord.intervals, 4) > 0 && std::ranges::count(chord.intervals, -2) > 0;
}

bool lies_in(const Chord& chord, PitchSet scale) {
  return chord.tones().common_with(scale) == chord.tones().size();
}

/// The major or minor chord that the key has on a root, if it has one.
std::optional<Chord> own_chord_on(PitchClass tone, Key key, bool wants_seventh) {
  const NoteName root = Spelling(key).name_of(tone);
  const std::array kinds{chord_on(root, "maj7", {0, 4, 1, 5}), dominant_on(root),
                         chord_on(root, "m7", {0, -3, 1, -2}), chord_on(root, "", {0, 4, 1}),
                         chord_on(root, "m", {0, -3, 1})};
  const PitchSet scale = key.scale().tones();
  for (const Chord& chord : kinds) {
    if ((wants_seventh || chord.intervals.size() == 3) && lies_in(chord, scale)) return chord;
  }
  return std::nullopt;
}

/// Where a second chord comes. It is the end of a bar that has one pulse.
BeatTicks middle_of(const Meter& meter) {
  const std::vector<BeatTicks> pulses = meter.pulses();
  return pulses[pulses.size() / 2];
}

// A weighty note that was a tone of the chord still is, and no other leans on one.
bool suits(const ChordBar& bar, const PlacedChord& placed, BeatTicks end, PitchSet written) {
  const PitchSet tones = placed.chord.tones();
  const PitchSet scale = placed.chord.scale_in(placed.key).tones();
  return std::ranges::all_of(bar.tune, [&](const ChordBar::TuneNote& note) {
    const BeatTicks held = std::min(end, note.to) - std::max(placed.place, note.from);
    const PitchClass tone(note.pitch);
    if (held <= BeatTicks{} || tones.contains(tone)) return true;
    const bool has_weight = held >= one_beat || note.from == placed.place;
    return scale.contains(tone) && !(has_weight && (written.contains(tone) || tones.contains(tone + -1)));
  });
}

bool suits(const ChordBar& bar, const Chords& chords, PitchSet written) {
  for (std::size_t index = 0; index < chords.size(); ++index) {
    const BeatTicks end = index + 1 < chords.size() ? chords[index + 1].place : bar.meter.length();
    if (chords[index].cause != PlacedChord{}.cause &&
        (end <= chords[index].place || !suits(bar, chords[index], end, written)))
      return false;
  }
  return true;
}

/// The chords that may follow this one within its bar, on the way to the next.
std::vector<Chord> ways_to(const Chord& next, const PlacedChord& from, Share freedom) {
  std::vector<Chord> ways;
  if (next.bass != next.root || next.is_silent) return ways;
  const Key key = from.key;
  if (const auto own = own_chord_on(next.root.pitch_class() + fifth, key, from.chord.intervals.size() > 3))
    ways.push_back(*own);
  const bool is_chromatic =
      key.named == nullptr && next.root != from.chord.root && std::ranges::count(next.intervals, 1) > 0;
  if (is_chromatic && freedom >= percent(40)) ways.push_back(dominant_on(next.root + 1));
  if (is_chromatic && freedom >= percent(70)) ways.push_back(dominant_on(next.root + -5));
  if (is_chromatic && freedom >= percent(70) && from.chord.root == key.tonic + -1)
    ways.push_back(chord_on(from.chord.root, "m6", {0, -3, 1, 3}));
  // A chord that leads there already may only gain a leading note or a seventh.
  std::erase_if(ways, [&](const Chord& way) {
    return lies_in(way, from.chord.tones()) || (way.root == from.chord.root && !is_dominant(way));
  });
  return ways;
}

/// A dominant is put off by the chord a fifth above it. Any other gives way to one that shares two of its
/// tones.
std::vector<Chords> stand_ins_for(const PlacedChord& written, const Chord& next, BeatTicks middle,
                                  std::string_view cause) {
  std::vector<Chords> options;
  const PitchClass root = written.chord.root.pitch_class();
  if (is_dominant(written.chord)) {
    if (const auto before = own_chord_on(root + fifth, written.key, true))
      options.push_back({{{}, *before, written.key, cause}, {middle, written.chord, written.key, cause}});
    return options;
  }
  for (const Semitones third : {-4, -3, 3, 4}) {
    const auto other = own_chord_on(root + third, written.key, written.chord.intervals.size() > 3);
    if (other && other->root != next.root && other->tones().common_with(written.chord.tones()) >= 2)
      options.push_back({{{}, *other, written.key, cause}});
  }
  return options;
}

/// The best first: those that stand on the new key's second, fourth or sixth lead most strongly to its
/// dominant.
std::vector<Chord> common_chords(const PlacedChord& written, Key key) {
  std::vector<Chord> common;
  if (lies_in(written.chord, key.scale().tones())) common.push_back(written.chord);
  for (const int step : {1, 3, 5, 0, 2, 6}) {
    const auto chord = own_chord_on(key.name_of({step}).pitch_class(), key, false);
    if (chord && lies_in(*chord, written.key.scale().tones())) common.push_back(*chord);
  }
  return common;
}

}  // namespace

// The chord that ends a lap is its cadence, so the turnaround only leads on from it, unless it is a dominant.
Chords substituted(const ChordBar& bar, const Chord& next, bool ends_lap, Share freedom, Rng& rng) {
  const PlacedChord& written = bar.chords.front();
  if (bar.chords.size() > 1 || written.chord.is_silent || written.chord.bass != written.chord.root ||
      !rng.chance(ends_lap ? freedom * 3 / 2 : freedom * 3 / 4))
    return bar.chords;
  const std::string_view cause = ends_lap ? "turnaround" : "substitution";
  const BeatTicks middle = middle_of(bar.meter);
  std::vector<Chords> options;
  if (!ends_lap || is_dominant(written.chord)) options = stand_ins_for(written, next, middle, cause);
  for (const Chord& way : ways_to(next, written, freedom))
    options.push_back({written, {middle, way, written.key, cause}});
  rng.shuffle(options);
  const auto found = std::ranges::find_if(
      options, [&](const Chords& one) { return suits(bar, one, written.chord.tones()); });
  return found != options.end() ? *found : bar.chords;
}

Chords pivoted(const ChordBar& bar, Key key, const std::vector<Chord>& coming) {
  const PlacedChord& written = bar.chords.front();
  if (written.chord.is_silent) return bar.chords;
  const auto turn = std::find_if(coming.rbegin(), coming.rend(), [&](const Chord& chord) {
    return !chord.is_silent && chord.root != coming.front().root;
  });
  const Chord approach = turn != coming.rend() ? *turn : dominant_on(coming.front().root + 1);
  const BeatTicks middle = middle_of(bar.meter);
  const BeatTicks last = bar.meter.pulses().end()[-2];
  const auto arrival = [&](BeatTicks place) { return PlacedChord{place, approach, key, "modulation"}; };
  std::vector<Chords> options;
  const std::vector<Chord> common = common_chords(written, key);
  for (const Chord& pivot : common) {
    if (pivot.root != approach.root) options.push_back({{{}, pivot, written.key, "pivot"}, arrival(middle)});
  }
  for (const Chord& pivot : common) {
    if (pivot.root != approach.root)
      options.push_back({written, {middle, pivot, written.key, "pivot"}, arrival(last)});
  }
  options.push_back({written, arrival(middle)});
  if (last > middle) options.push_back({written, arrival(last)});
  for (const Chord& pivot : common) options.push_back({written, {middle, pivot, written.key, "pivot"}});
  const auto found = std::ranges::find_if(options, [&](const Chords& one) { return suits(bar, one, {}); });
  return found != options.end() ? *found : bar.chords;
}

}  // namespace crosstown::theory
