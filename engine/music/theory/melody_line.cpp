#include "theory/melody_line.hpp"

#include <algorithm>

namespace crosstown::theory {

const Backing::Change& Backing::at(BeatTicks place) const {
  return *std::prev(std::ranges::upper_bound(changes.begin() + 1, changes.end(), place, {}, &Change::at));
}

namespace {

using Goal = SketchNote::Goal;

/// The cheapest line that has come to one pitch of one note.
struct Arrival {
  Pitch pitch;
  int cost = 0;
  std::size_t from = 0;
  Semitones leap = 0;
};

/// A search from note to note, which keeps the best way to each pitch.
class LineSearch {
 public:
  LineSearch(std::span<const SketchNote> sketch, const Backing& backing, PitchRange range)
      : sketch_(sketch), backing_(backing), range_{range.low, std::max(range.high, range.low + octave - 1)} {
    const auto climax = std::ranges::find(sketch, Goal::climax, &SketchNote::goal);
    if (climax == sketch.end()) return;
    const PitchSet chord = backing.at(climax->at).chord;
    peak_ = std::min(chord.nearest(climax->aim, 1), chord.climb(range_.high + 1, -1));
  }

  std::vector<Pitch> run(Rng& rng) const {
    std::vector<std::vector<Arrival>> ways;
    for (std::size_t index = 0; index < sketch_.size(); ++index) {
      std::vector<Arrival> arrivals;
      for (const Pitch pitch : choices_for(index)) {
        Arrival arrival = index == 0 ? Arrival{pitch} : best_way_to(index, pitch, ways.back());
        arrival.cost += cost_of_note(index, pitch) + rng.between(0, 9);
        arrivals.push_back(arrival);
      }
      ways.push_back(std::move(arrivals));
    }
    std::vector<Pitch> line(sketch_.size());
    std::size_t way = std::ranges::min_element(ways.back(), {}, &Arrival::cost) - ways.back().begin();
    for (std::size_t index = line.size(); index-- > 0; way = ways[index][way].from)
      line[index] = ways[index][way].pitch;
    return line;
  }

 private:
  static constexpr int unsingable = 400;

  bool breathes_after(std::size_t index) const {
    return index + 1 == sketch_.size() ||
           sketch_[index + 1].at - sketch_[index].at - sketch_[index].length > one_beat * 3 / 4;
  }

  std::vector<Pitch> choices_for(std::size_t index) const {
    const SketchNote& note = sketch_[index];
    if (note.goal == Goal::fixed) return {note.aim};
    if (note.goal == Goal::climax) return {*peak_};
    const bool carries_weight = note.is_strong || note.length >= one_beat * 2 || note.goal != Goal::none;
    const PitchSet tones = carries_weight ? backing_.at(note.at).chord : backing_.at(note.at).scale;
    const Pitch aim = std::clamp(note.aim, range_.low, range_.high);
    std::vector<Pitch> choices;
    for (Pitch pitch = std::max(range_.low, aim - octave); pitch <= std::min(range_.high, aim + octave);
         ++pitch) {
      if (tones.contains(PitchClass(pitch))) choices.push_back(pitch);
    }
    return choices;
  }

  int cost_of_note(std::size_t index, Pitch pitch) const {
    const SketchNote& note = sketch_[index];
    const PitchClass tone(pitch);
    const PitchSet chord = backing_.at(note.at).chord;
    const PitchClass tonic = backing_.key.tonic.pitch_class();
    int cost = (pitch - note.aim) * (pitch - note.aim) * 2 / 5;
    if (peak_ && note.goal != Goal::climax && pitch >= *peak_) cost += pitch > *peak_ ? 80 : 30;
    if (!chord.contains(tone) && note.length >= one_beat) cost += chord.contains(tone + -1) ? 30 : 10;
    if (!chord.contains(tone) && breathes_after(index)) cost += 40;
    if (note.length > one_beat && !backing_.at(note.at + note.length - one_beat / 2).chord.contains(tone))
      cost += 20;
    if (note.goal == Goal::open && tone == tonic) cost += 20;
    if (note.goal == Goal::closed && tone != tonic) cost += 150;
    return cost;
  }

  static int cost_of_shape(Semitones leap, std::optional<Semitones> wanted) {
    if (!wanted) return leap == 0 ? 10 : 5 * std::max(0, std::abs(leap) - 3);
    if (*wanted == 0) return leap == 0 ? 0 : 10 + 3 * std::abs(leap);
    return (leap * *wanted <= 0 ? 28 : 0) + 5 * std::max(0, std::abs(leap - *wanted) - 1);
  }

  int cost_of_move(std::size_t index, const Arrival& from, Pitch pitch) const {
    const Semitones leap = pitch - from.pitch;
    const Semitones size = std::abs(leap);
    const int shape = cost_of_shape(leap, sketch_[index].interval);
    if (size == 6 || size == 10 || size == 11 || size > octave) return unsingable + shape;
    if (breathes_after(index - 1)) return shape / 2;
    const Backing::Change& before = backing_.at(sketch_[index - 1].at);
    const bool is_step = size <= 2 || before.scale.climb(from.pitch, leap > 0 ? 1 : -1) == pitch;
    int cost = shape;
    if (!before.chord.contains(PitchClass(from.pitch)) && (!is_step || leap == 0)) cost += 35;
    if (!backing_.at(sketch_[index].at).chord.contains(PitchClass(pitch)) && !is_step) cost += 12;
    if (std::abs(from.leap) > 5) cost += leap * from.leap >= 0 ? unsingable : 2 * std::max(0, size - 3);
    if (leap * from.leap > 0 && std::abs(leap + from.leap) > 8) cost += 20;
    return cost;
  }

  Arrival best_way_to(std::size_t index, Pitch pitch, const std::vector<Arrival>& before) const {
    std::optional<Arrival> best;
    for (std::size_t way = 0; way < before.size(); ++way) {
      if (best && before[way].cost >= best->cost) continue;
      const int cost = before[way].cost + cost_of_move(index, before[way], pitch);
      if (!best || cost < best->cost)
        best = {pitch, cost, way, breathes_after(index - 1) ? 0 : pitch - before[way].pitch};
    }
    return *best;
  }

  std::span<const SketchNote> sketch_;
  const Backing& backing_;
  PitchRange range_;
  std::optional<Pitch> peak_;
};

}  // namespace

std::vector<Pitch> pitches_for(std::span<const SketchNote> sketch, const Backing& backing, PitchRange range,
                               Rng& rng) {
  return sketch.empty() ? std::vector<Pitch>() : LineSearch(sketch, backing, range).run(rng);
}

}  // namespace crosstown::theory
