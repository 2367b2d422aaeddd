#include "batch/measurer.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "city/music/annotations.hpp"
#include "core/types.hpp"

namespace crosstown::batch {

void MetreMeasures::play(const score::Cue& cue) {
  reach(cue.beat);
  match(
      cue.what, [&](const score::MeterChange& what) { change(what.meter, cue.beat); },
      [&](const score::Note& note) {
        if (note.layer->bearing.sets_groove) on_pulse_.add(is_on_pulse(cue.beat) ? 1 : 0, note.gain);
      });
}

void MetreMeasures::reach(BeatTicks now) {
  if (now <= reached_) return;
  const double passed = in_beats(now - reached_);
  bar_length_.add(in_beats(pulses_.back()), passed);
  uneven_pulses_.add(unevenness_, passed);
  reached_ = now;
}

void MetreMeasures::change(const Meter& meter, BeatTicks now) {
  pulses_ = meter.pulses();
  first_bar_line_ = now;
  std::vector<BeatTicks> lengths;
  for (std::size_t next = 1; next < pulses_.size(); ++next)
    lengths.push_back(pulses_[next] - pulses_[next - 1]);
  unevenness_ = 1 - ratio(std::ranges::min(lengths), std::ranges::max(lengths));
}

// A strummed or loosely played note still marks its pulse.
bool MetreMeasures::is_on_pulse(BeatTicks onset) const {
  constexpr BeatTicks leeway = one_beat / 16;
  const BeatTicks place = (onset - first_bar_line_) % pulses_.back();
  return std::ranges::any_of(pulses_,
                             [&](BeatTicks pulse) { return std::abs((place - pulse).count) < leeway.count; });
}

void MetreMeasures::fill(Measures& measures) const {
  measures[Measure::bar_length] = bar_length_.value().value_or(in_beats(pulses_.back()));
  measures[Measure::uneven_pulses] = uneven_pulses_.value().value_or(unevenness_);
  measures[Measure::on_pulse] = on_pulse_.value();
}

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

void Measurer::play(const score::Cue& cue) {
  while (cue.beat >= passage_end_) end_passage();
  match(
      cue.what, [&](const score::Note& note) { count(note, cue.beat); },
      [&](const score::HarmonyChange& change) { count(change, cue.frame); },
      [&](const score::SectionChange& change) {
        if (change.cause != score::SectionCause::start) ++section_changes_;
      });
  metre_.play(cue);
  melody_.play(cue);
}

void Measurer::count(const score::Note& note, BeatTicks onset) {
  const score::Bearing& bearing = note.layer->bearing;
  if (!bearing.is_counted) return;
  ++notes_;
  if (score::annotation_of<city::Honk>(note) != nullptr) ++horns_;
  else playing_.insert(note.layer->name);
  if (note.pitch && bearing.sets_register) register_.add(*note.pitch);
  if (!bearing.sets_groove) return;
  const BeatTicks late = onset % one_beat;
  syncopation_.add(late == BeatTicks{} ? 0 : (late == one_beat / 2 ? 0.5 : 1));
}

void Measurer::count(const score::HarmonyChange& change, Frames now) {
  if (change.outcome == score::Outcome::timeout) {
    ++timeouts_;
    return;
  }
  if (change.cause != "start") ++chord_changes_;
  roughness_ = roughness_until(now);
  chord_roughness_ = theory::roughness(change.window, change.scale.root());
  chord_start_ = now;
}

Mean Measurer::roughness_until(Frames now) const {
  Mean mean = roughness_;
  mean.add(chord_roughness_, static_cast<double>((now - chord_start_).count));
  return mean;
}

void Measurer::end_passage() {
  if (played_) {
    const auto stayed =
        std::ranges::count_if(playing_, [&](const std::string& name) { return played_->contains(name); });
    const auto either = std::ssize(playing_) + std::ssize(*played_) - stayed;
    turnover_.add(either > 0 ? static_cast<double>(either - stayed) / static_cast<double>(either) : 0);
  }
  played_ = std::exchange(playing_, {});
  passage_end_ += passage_length;
}

Measures Measurer::measures(const score::Summary& summary, SampleRate rate,
                            std::optional<double> lufs) const {
  const double length = in_seconds(rate.time(summary.length));
  Measures all;
  all[Measure::score] = static_cast<double>(summary.score);
  all[Measure::length] = length;
  all[Measure::horns_per_minute] = horns_ * 60 / length;
  all[Measure::chord_changes] = chord_changes_;
  all[Measure::timeouts] = timeouts_;
  all[Measure::roughness] = roughness_until(summary.length).value();
  all[Measure::note_density] = notes_ / length;
  all[Measure::syncopation] = syncopation_.value();
  all[Measure::pitch_register] = register_.value();
  all[Measure::peak_voices] = summary.peak_voices;
  all[Measure::loudness] = lufs;
  all[Measure::section_changes] = section_changes_;
  all[Measure::layer_turnover] = turnover_.value();
  sound_.fill(all);
  metre_.fill(all);
  melody_.fill(all);
  for (std::optional<double>& value : all.items) {
    if (value) value = static_cast<double>(nearest_whole(*value * 1e4)) / 1e4;
  }
  return all;
}

}  // namespace crosstown::batch
