#include "batch/measurer.hpp"

#include "city/music/annotations.hpp"
#include "core/types.hpp"

namespace crosstown::batch {

void Measurer::play(const score::Cue& cue) {
  match(
      cue.what, [&](const score::Note& note) { count(note, cue.beat); },
      [&](const score::HarmonyChange& change) { count(change, cue.frame); });
  metre_.play(cue);
  melody_.play(cue);
  form_.play(cue);
}

void Measurer::count(const score::Note& note, BeatTicks onset) {
  const score::Bearing& bearing = note.layer->bearing;
  if (!bearing.is_counted) return;
  ++notes_;
  if (score::annotation_of<city::Honk>(note) != nullptr) ++horns_;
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
  sound_.fill(all);
  metre_.fill(all);
  melody_.fill(all);
  form_.fill(all);
  for (std::optional<double>& value : all.items) {
    if (value) value = static_cast<double>(nearest_whole(*value * 1e4)) / 1e4;
  }
  return all;
}

}  // namespace crosstown::batch
