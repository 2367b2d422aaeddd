#include "batch/melody_measures.hpp"

#include <algorithm>
#include <cstdlib>

namespace crosstown::batch {

void MelodyMeasures::play(const score::Cue& cue) {
  const auto* const note = std::get_if<score::Note>(&cue.what);
  if (note == nullptr || !note->layer->bearing.is_counted) return;
  const bool is_in_phrase = !note->phrase.empty();
  phrase_share_.add(is_in_phrase ? 1 : 0);
  const score::Bearing& bearing = note->layer->bearing;
  if (!note->pitch || !bearing.sets_register || !bearing.sets_groove) return;
  (is_in_phrase ? phrases_ : figures_)[{note->layer->name, note->group}].add({cue.beat, *note->pitch});
}

void MelodyMeasures::Line::add(Tone tone) {
  constexpr BeatTicks widest_strum = one_beat / 16;
  if (top && tone.onset - top->onset < widest_strum) {
    top->pitch = std::max(top->pitch, tone.pitch);
    return;
  }
  settle();
  top = tone;
}

void MelodyMeasures::Line::settle() {
  constexpr std::size_t remembered = 256;
  const std::optional<Tone> before = std::exchange(last, top);
  if (!before || !top) return;
  const theory::Semitones interval = top->pitch - before->pitch;
  step.add(std::abs(interval));
  std::shift_left(motif.begin(), motif.end(), 1);
  motif.back() = {interval, nearest_whole(12 * in_beats(top->onset - before->onset))};
  if (++moves < motif.size()) return;
  recurrence.add(std::ranges::find(heard, motif) != heard.end() ? 1 : 0);
  heard.push_front(motif);
  if (heard.size() > remembered) heard.pop_back();
}

void MelodyMeasures::fill(Measures& measures) const {
  Mean step;
  Mean recurrence;
  for (const auto& named : phrases_.empty() ? figures_ : phrases_) {
    Line line = named.second;
    line.settle();
    step.add(line.step);
    recurrence.add(line.recurrence);
  }
  measures[Measure::phrase_share] = phrase_share_.value();
  measures[Measure::melodic_step] = step.value();
  measures[Measure::recurrence] = recurrence.value();
}

}  // namespace crosstown::batch
