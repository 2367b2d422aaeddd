#include "synth/shaper.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"

namespace crosstown::synth {

using instruments::Contour;
using instruments::contour_decibels;
using instruments::Target;

namespace {

/// An amplitude, on a scale from 0 to 1 that spans so many decibels.
double on_decibel_scale(double amplitude, double span) {
  return std::max(0.0, 1 + maths::gain_to_decibels(std::max(amplitude, 1e-9)) / span);
}

double amplitude_on_scale(double level) {
  if (level >= 1 || level <= 0) return std::clamp(level, 0.0, 1.0);
  return maths::decibels_to_gain((level - 1) * contour_decibels);
}

bool holds_amplitude(const Contour& loudness, double time) {
  return loudness.is_rising(time) || loudness.decay_shape;
}

double amplitude_while_held(const Contour& loudness, double time) {
  const double level = loudness.while_held(time);
  return holds_amplitude(loudness, time) ? level : amplitude_on_scale(level);
}

double fallen(double level, double done, float shape) {
  return level * (1 - instruments::curved(std::min(1.0, done), shape));
}

}  // namespace

Shaper::Shaper(const Motion& motion, Frames lead, std::uint64_t seed, SampleRate rate)
    : motion_(motion), rate_(rate), seed_(seed), has_filters_(motion.has_filters()), lead_(lead) {
  find_end();
}

void Shaper::let_go(std::optional<Frames> age) {
  if (let_go_at_ < now_) return;
  releasing_since_ = let_go_at_ = age ? std::max(now_, *age + lead_) : never;
  find_end();
}

void Shaper::find_end() {
  const auto& loudness = motion_.loudness;
  end_ = never;
  if (loudness && loudness->sustain == 0)
    end_ = rate_.frames(seconds(loudness->delay + loudness->attack + loudness->hold + loudness->decay));
  if (!loudness || let_go_at_ == never) return;
  const double left = (loudness->release_shape ? 1 : level_when_let_go()) - done_before_;
  end_ = std::min(end_, releasing_since_ + rate_.frames(seconds(loudness->release * std::max(0.0, left))));
}

void Shaper::change(Motion motion, Frames glide) {
  const bool is_releasing = now_ > let_go_at_;
  const auto keep_stages = [&](Contour& contour, const Contour& before, bool is_live) {
    const float release = is_releasing && !is_live ? before.release : contour.release;
    (contour = before).release = release;
  };
  if (is_releasing && motion_.loudness) done_before_ = release_done();
  if (is_releasing) releasing_since_ = now_;
  if (motion.loudness && motion_.loudness)
    keep_stages(*motion.loudness, *motion_.loudness, motion.has_live_release);
  for (int sweep = 0; sweep < Motion::most_sweeps; ++sweep)
    keep_stages(motion.sweeps[sweep], motion_.sweeps[sweep], false);
  for (int index = 0; index < Motion::most_wobbles; ++index) {
    instruments::Wobble& wobble = motion.wobbles[index];
    const instruments::Wobble& before = motion_.wobbles[index];
    wobble.delay = before.delay;
    drifts_[index] += (before.hertz - wobble.hertz) * std::max(0.0, in_seconds(now_) - wobble.delay);
  }
  for (int filter = 0; filter < Motion::most_filters; ++filter) glide_from_[filter] = glided(filter);
  glide_start_ = now_;
  glide_end_ = now_ + glide;
  motion_ = motion;
  has_filters_ = motion_.has_filters();
  find_end();
}

double Shaper::level_when_let_go() const {
  const Contour& contour = *motion_.loudness;
  const double time = in_seconds(let_go_at_);
  if (contour.release_shape) return amplitude_while_held(contour, time);
  const double level = contour.while_held(time);
  return holds_amplitude(contour, time) ? on_decibel_scale(level, contour_decibels) : level;
}

double Shaper::release_done() const {
  return done_before_ + in_seconds(now_ - releasing_since_) / motion_.loudness->release;
}

double Shaper::loudness_now() const {
  const Contour& contour = *motion_.loudness;
  if (now_ <= let_go_at_) return amplitude_while_held(contour, in_seconds(now_));
  if (contour.release_shape) return fallen(level_when_let_go(), release_done(), *contour.release_shape);
  return amplitude_on_scale(level_when_let_go() - release_done());
}

// With no shape, it rises on a convex curve, which is even in decibels.
double Shaper::sweep_now(const Contour& contour) const {
  const double time = in_seconds(std::min(now_, let_go_at_));
  double level = contour.while_held(time);
  if (contour.is_rising(time) && !contour.attack_shape) level = on_decibel_scale(level, 48);
  if (now_ <= let_go_at_) return level;
  const double done = in_seconds(now_ - let_go_at_) / std::max(1e-3F, contour.release);
  return contour.release_shape ? fallen(level, done, *contour.release_shape) : std::max(0.0, level - done);
}

double Shaper::source_now(int source) const {
  if (source < Motion::first_wobble) return sweep_now(motion_.sweeps[source]);
  const int index = source - Motion::first_wobble;
  const instruments::Wobble& wobble = motion_.wobbles[index];
  const double time = in_seconds(now_) - wobble.delay;
  if (time < 0) return 0;
  return maths::progress(time, 0, wobble.fade) *
         instruments::wave_at(wobble.wave, time * wobble.hertz + wobble.phase + drifts_[index],
                              seed_ + index);
}

Shaper::Factors Shaper::move_to(Frames age) {
  const Frames step = age + lead_ - std::exchange(now_, age + lead_);
  double gain = motion_.loudness ? loudness_now() : 1;
  double cents = 0;
  double decibels = 0;
  double pan = 0;
  if (has_filters_) offsets_ = {};
  for (const Motion::Route& route : motion_.routes()) {
    const double amount = route.depth * source_now(route.source);
    const auto small = static_cast<float>(amount);
    switch (route.target) {
      case Target::cents: cents += amount; break;
      case Target::decibels: decibels += amount; break;
      case Target::amplitude: gain *= std::clamp(1 + amount, 0.0, 2.0); break;
      case Target::pan: pan = std::clamp(pan + amount, -1.0, 1.0); break;
      case Target::cutoff_cents: offsets_[route.index].cents += small; break;
      case Target::cutoff_hertz: offsets_[route.index].hertz += small; break;
      case Target::resonance_decibels: offsets_[route.index].resonance_decibels += small; break;
      case Target::band_decibels: offsets_[route.index].decibels += small; break;
      case Target::wobble_hertz: drifts_[route.index] += amount * in_seconds(step); break;
    }
  }
  if (decibels != 0) gain *= maths::decibels_to_gain(std::clamp(decibels, -144.0, 48.0));
  return {cents == 0 ? 1 : maths::cents_to_ratio(std::clamp(cents, -24'000.0, 24'000.0)),
          static_cast<float>(gain * std::sqrt(1 - pan)), static_cast<float>(gain * std::sqrt(1 + pan))};
}

dsp::BandDesign Shaper::glided(int filter) const {
  dsp::BandDesign design = motion_.filters[filter];
  const dsp::BandDesign& from = glide_from_[filter];
  if (now_ >= glide_end_ || from.response != design.response) return design;
  const double done = ratio(now_ - glide_start_, glide_end_ - glide_start_);
  for (const auto part : {&dsp::BandDesign::hertz, &dsp::BandDesign::resonance, &dsp::BandDesign::decibels})
    design.*part = static_cast<float>(maths::blend(from.*part, design.*part, done));
  return design;
}

void Shaper::filter(std::span<float> audio) {
  for (int index = 0; index < Motion::most_filters; ++index) {
    if (motion_.filters[index].response == dsp::Response::none) continue;
    dsp::BandDesign design = glided(index);
    const FilterOffsets& offsets = offsets_[index];
    const double rise =
        offsets.cents == 0 ? 1 : maths::cents_to_ratio(std::clamp(offsets.cents, -24e3F, 24e3F));
    design.hertz = static_cast<float>(std::clamp(design.hertz * rise + offsets.hertz, 19.0, 19'800.0));
    design.decibels = std::clamp(design.decibels + offsets.decibels, -96.0F, 48.0F);
    if (offsets.resonance_decibels != 0)
      design.resonance *=
          static_cast<float>(maths::decibels_to_gain(std::clamp(offsets.resonance_decibels, -40.0F, 40.0F)));
    bands_[index].tune(design, rate_);
    bands_[index].process(audio);
  }
}

}  // namespace crosstown::synth
