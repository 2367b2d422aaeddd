#include "synth/palette.hpp"

#include <cmath>

#include "core/maths.hpp"
#include "dsp/partials.hpp"
#include "dsp/resampler.hpp"
#include "dsp/sample.hpp"
#include "instruments/instrument.hpp"
#include "instruments/sound_files.hpp"

namespace crosstown::synth {
namespace {

/// No note is stretched by more than half of this, so a sound keeps its character across the keyboard.
constexpr theory::Semitones zone_width = 6;
constexpr theory::Pitch lowest_root = 24;
constexpr theory::Pitch highest_root = 108;
constexpr theory::Pitch unpitched_root = 60;

/// The highest that a note will go.
double highest_cents(const score::Note& note) {
  const double rise = note.length ? 0 : note.layer->voices.rise_cents;
  return note.cents + std::max(0.0, note.portamento.from_cents) + note.vibrato.cents + rise;
}

/// A cut has highs that the sound itself lacks, so a note that starts or stops with one needs every frame.
dsp::Stride stride_for(const score::Note& note, const dsp::Sample& sample, double fastest) {
  constexpr Frames gentle{dsp::gentle_fade_frames};
  const bool cuts_in = sample.loops() || note.reverse || note.skip > Micros{};
  const bool has_cut = (cuts_in && note.fade_in < gentle) || (note.length && note.fade_out < gentle);
  return has_cut || sample.bandwidth() * fastest > dsp::half_rate_band ? dsp::Stride::every_frame
                                                                       : dsp::Stride::every_second_frame;
}

}  // namespace

const Zone& Palette::zone_for(Sound sound, std::optional<theory::Pitch> pitch) {
  load(sound, ignore_warning);
  if (const auto& zones = recorded_[sound]; !zones.empty()) {
    const double hertz = maths::pitch_to_hertz(pitch.value_or(unpitched_root));
    return *std::ranges::min_element(zones, {}, [&](const Zone& zone) {
      return std::max(zone.root_hertz / hertz, hertz / zone.root_hertz);
    });
  }
  const theory::Pitch wanted = sound->is_pitched ? pitch.value_or(unpitched_root) : unpitched_root;
  const std::pair key{
      sound, std::clamp((wanted + zone_width / 2) / zone_width * zone_width, lowest_root, highest_root)};
  auto found = built_.find(key);
  if (found == built_.end()) {
    const auto root = static_cast<instruments::RootHertz>(nearest_whole(maths::pitch_to_hertz(key.second)));
    Zone zone{sound->recipe(root), static_cast<double>(root)};
    if (sound->is_pitched) zone.bandwidth = dsp::highest_partial;
    found = built_.emplace(key, std::move(zone)).first;
  }
  return found->second;
}

std::vector<Source> Palette::sources_for(const score::Note& note, SampleRate rate) {
  const Zone& zone = zone_for(note.sound, note.pitch);
  const double transposition = note.pitch ? maths::pitch_to_hertz(*note.pitch) / zone.root_hertz : 1;
  const double speed =
      transposition * static_cast<double>(zone.sample.rate().hertz) / static_cast<double>(rate.hertz);
  const double fastest = speed * maths::cents_to_ratio(highest_cents(note));
  const auto source = [&](const dsp::Sample& sample, double left, double right) {
    const double bandwidth = std::min(zone.bandwidth, sample.bandwidth());
    return Source{&fit_for_speed(sample, bandwidth, fastest), speed, left, right,
                  stride_for(note, sample, fastest)};
  };
  if (!zone.right) return {source(zone.sample, 1, 1)};
  return {source(zone.sample, 1, 0), source(*zone.right, 0, 1)};
}

// A wave that is sped past half the rate folds back down. What lands above 5/12 of the rate (20 kHz at 48)
// may stay. There is a copy for each third of an octave, so none loses more than that of the highs it could
// keep.
const dsp::Sample& Palette::fit_for_speed(const dsp::Sample& sample, double bandwidth, double speed) {
  constexpr double keeps_up_to = 5.0 / 12;
  constexpr double copies_per_octave = 3;
  speed = std::min<double>(speed, dsp::max_speed);
  if (bandwidth * speed <= 1 - keeps_up_to) return sample;
  const auto level = static_cast<int>(std::ceil(copies_per_octave * maths::log2(speed) - 1e-9));
  auto found = band_limited_.find({&sample, level});
  if (found == band_limited_.end()) {
    const double top_speed = maths::exp2(level / copies_per_octave);
    found = band_limited_
                .emplace(std::pair{&sample, level},
                         sample.low_passed(keeps_up_to / top_speed, (1 - keeps_up_to) / top_speed))
                .first;
  }
  return found->second;
}

void Palette::load(Sound sound, const Warn& warn) {
  if (!recorded_.contains(sound)) recorded_[sound] = load_zones(*sound, warn);
}

void Palette::replace(Sound sound, Zone zone) { recorded_[sound].push_back(std::move(zone)); }

}  // namespace crosstown::synth
