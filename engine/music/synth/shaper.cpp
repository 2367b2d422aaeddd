#include "synth/shaper.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"

namespace crosstown::synth {

using instruments::Contour;
using instruments::contour_decibels;
using instruments::Stretch;
using instruments::Target;

namespace {

double gain_of(double decibels) { return dsp::quick_exp2(decibels * dsp::octaves_a_decibel); }

/// An amplitude, on a scale from 0 to 1 that spans so many decibels.
double on_decibel_scale(double amplitude, double span) {
  return std::max(0.0,
                  1 + dsp::quick_log2(std::max(amplitude, 1e-9)) * (1 / (dsp::octaves_a_decibel * span)));
}

double amplitude_on_scale(double level) { return level > 0 ? gain_of((level - 1) * contour_decibels) : 0; }

bool holds_amplitude(const Contour& loudness, double time) {
  return loudness.is_rising(time) || loudness.decay_shape;
}

/// On the scale on which its release falls.
double level_to_release_from(const Contour& loudness, double time) {
  const double level = loudness.while_held(time).at(time);
  if (holds_amplitude(loudness, time) == loudness.release_shape.has_value()) return level;
  return loudness.release_shape ? amplitude_on_scale(level) : on_decibel_scale(level, contour_decibels);
}

/// The lowest part of the scale of loudness, in which a voice of this gain is 96 dB under full scale. A fader
/// may yet raise it, so it always falls by 72 dB.
double inaudible_share(double gain) {
  return 1 - std::max(0.75, on_decibel_scale(std::min(gain, 1.0), contour_decibels));
}

double fallen(double level, double done, float shape) {
  return level * (1 - instruments::curved(std::min(1.0, done), shape));
}

constexpr unsigned bit_of(auto number) { return 1U << static_cast<unsigned>(number); }

}  // namespace

Shaper::Shaper(const Motion& motion, double gain, Frames lead, std::uint64_t seed, SampleRate rate)
    : rate_(rate),
      seconds_a_frame_(1 / static_cast<double>(rate.hertz)),
      lead_(lead),
      floor_(inaudible_share(gain)),
      motion_(motion),
      seed_(seed) {
  take_stock();
}

void Shaper::let_go(std::optional<Frames> age) {
  if (let_go_at_ < now_) return;
  releasing_since_ = let_go_at_ = age ? std::max(now_, *age + lead_) : never;
  take_stock();
}

void Shaper::take_stock() {
  sources_in_use_ = targets_in_use_ = filters_in_use_ = 0;
  for (const Motion::Route& route : motion_.routes()) {
    sources_in_use_ |= bit_of(route.source);
    targets_in_use_ |= bit_of(route.target);
  }
  for (int index = 0; index < Motion::most_filters; ++index) {
    const dsp::BandDesign& filter = motion_.filters[index];
    const bool may_move = (targets_in_use_ & bit_of(Target::band_decibels)) != 0 ||
                          (now_ < glide_end_ && !glide_from_[index].is_flat());
    if (filter.stages() > 0 && (!filter.is_flat() || may_move)) filters_in_use_ |= bit_of(index);
    else states_[index] = {};
  }
  const auto& loudness = motion_.loudness;
  end_ = never;
  if (loudness && loudness->sustain == 0)
    end_ = rate_.frames(seconds(loudness->delay + loudness->attack + loudness->hold +
                                loudness->decay * (loudness->decay_shape ? 1 : 1 - floor_)));
  if (!loudness || let_go_at_ == never) return;
  level_when_let_go_ = level_to_release_from(*loudness, in_seconds(let_go_at_));
  const double left = (loudness->release_shape ? 1 : level_when_let_go_ - floor_) - done_before_;
  end_ = std::min(end_, releasing_since_ + rate_.frames(seconds(loudness->release * std::max(0.0, left))));
}

void Shaper::change(Motion motion, double gain, Frames glide) {
  floor_ = std::min(floor_, inaudible_share(gain));
  const bool is_releasing = now_ > let_go_at_;
  const auto keep_stages = [&](Contour& contour, const Contour& before, bool is_live) {
    const float release = is_releasing && !is_live ? before.release : contour.release;
    (contour = before).release = release;
  };
  if (is_releasing && motion_.loudness) done_before_ = release_done(in_seconds(now_));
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
  for (int filter = 0; filter < Motion::most_filters; ++filter)
    glide_from_[filter] = glided(filter, in_seconds(now_));
  glide_start_ = now_;
  glide_end_ = now_ + glide;
  motion_ = motion;
  take_stock();
}

inline double Shaper::release_done(double time) const {
  return done_before_ + (time - in_seconds(releasing_since_)) / motion_.loudness->release;
}

// With no shape, it rises on a convex curve, which is even in decibels.
inline Stretch Shaper::sweep_at(const Contour& contour, double time) const {
  const double let_go = in_seconds(let_go_at_);
  const double held = std::min(time, let_go);
  Stretch stretch = contour.while_held(held);
  if (contour.is_rising(held) && !contour.attack_shape) stretch.level = on_decibel_scale(stretch.level, 48);
  if (time == held) return stretch.ended_by(let_go);
  const double level = stretch.at(held);
  const double release = std::max(1e-3F, contour.release);
  if (contour.release_shape) return {fallen(level, (time - held) / release, *contour.release_shape)};
  const double bottom = held + level * release;
  return time < bottom ? Stretch{level, bottom, -1 / release, held} : Stretch{0, Stretch::for_ever};
}

inline double Shaper::wobble_at(int index, double time) const {
  const instruments::Wobble& wobble = motion_.wobbles[index];
  time -= wobble.delay;
  if (time < 0) return 0;
  return maths::progress(time, 0, wobble.fade) *
         instruments::wave_at(wobble.wave, time * wobble.hertz + wobble.phase + drifts_[index],
                              seed_ + index);
}

constexpr unsigned sweep_bits = bit_of(instruments::Motion::first_wobble) - 1;

void Shaper::find_sweeps(Tile& tile) const {
  for (unsigned left = sources_in_use_ & sweep_bits; left != 0; left &= left - 1) {
    const int source = std::countr_zero(left);
    for (int at = 0; at < tile.count;) {
      const Stretch stretch = sweep_at(motion_.sweeps[source], tile.times[at]);
      for (const int end = tile.end_of(stretch, at); at < end; ++at)
        tile.sources[source][at] = static_cast<float>(stretch.at(tile.times[at]));
    }
  }
}

// Where one source moves the rate of another, each instant needs the one before it.
void Shaper::find_sources(Tile& tile, double step) {
  find_sweeps(tile);
  const bool drifts = (targets_in_use_ & bit_of(Target::wobble_hertz)) != 0;
  const int at_once = drifts ? 1 : tile.count;
  for (int first = 0; first < tile.count; first += at_once) {
    for (unsigned left = sources_in_use_ & ~sweep_bits; left != 0; left &= left - 1) {
      const int source = std::countr_zero(left);
      for (int at = first; at < first + at_once; ++at)
        tile.sources[source][at] =
            static_cast<float>(wobble_at(source - Motion::first_wobble, tile.times[at]));
    }
    for (const Motion::Route& route : motion_.routes().first(drifts ? motion_.route_count : 0)) {
      if (route.target == Target::wobble_hertz)
        drifts_[route.index] += route.depth * tile.sources[route.source][first] * step;
    }
  }
}

inline bool Shaper::sum_routes(const Tile& tile, Target target, int index, Values& sum) const {
  if ((targets_in_use_ & bit_of(target)) == 0) return false;
  bool has_any = false;
  for (const Motion::Route& route : motion_.routes()) {
    if (route.target != target || (target >= Target::cutoff_cents && route.index != index)) continue;
    for (int at = 0; at < tile.count; ++at)
      sum[at] = (has_any ? sum[at] : 0) + route.depth * tile.sources[route.source][at];
    has_any = true;
  }
  return has_any;
}

bool Shaper::find_factors(const Tile& tile, Target target, int index, float an_octave,
                          Values& factors) const {
  if (!sum_routes(tile, target, index, factors)) return false;
  for (int at = 0; at < tile.count; ++at)
    factors[at] = std::clamp(factors[at] * (1 / an_octave), -20.0F, 20.0F);
  dsp::raise_two(factors, tile.count);
  return true;
}

inline Shaper::Loudness Shaper::loudness_at(double time) const {
  const Contour& contour = *motion_.loudness;
  const double let_go = in_seconds(let_go_at_);
  if (time >= in_seconds(end_)) return {{0, Stretch::for_ever}, true};
  if (time <= let_go) {
    const Stretch held = contour.while_held(time).ended_by(let_go);
    return {held, holds_amplitude(contour, time) || (held.level == 0 && held.slope == 0)};
  }
  if (contour.release_shape)
    return {{fallen(level_when_let_go_, release_done(time), *contour.release_shape)}, true};
  return {{level_when_let_go_ - done_before_, Stretch::for_ever, -1 / double{contour.release},
           in_seconds(releasing_since_)},
          false};
}

void Shaper::find_loudness(const Tile& tile, Values& gains, Values& octaves) const {
  for (int at = 0; at < tile.count;) {
    const auto [level, is_amplitude] = loudness_at(tile.times[at]);
    const int end = tile.end_of(level.ended_by(in_seconds(end_)), at);
    for (; is_amplitude && at < end; ++at) gains[at] = static_cast<float>(level.at(tile.times[at]));
    for (; at < end; ++at)
      octaves[at] +=
          static_cast<float>((level.at(tile.times[at]) - 1) * (contour_decibels * dsp::octaves_a_decibel));
  }
}

void Shaper::find_gains(const Tile& tile, Values& gains) const {
  Values octaves{};
  if (sum_routes(tile, Target::decibels, 0, octaves)) {
    for (int at = 0; at < tile.count; ++at)
      octaves[at] = std::clamp(octaves[at], -144.0F, 48.0F) * static_cast<float>(dsp::octaves_a_decibel);
  }
  gains.fill(1);
  if (motion_.loudness) find_loudness(tile, gains, octaves);
  dsp::raise_two(octaves, tile.count);
  for (int at = 0; at < tile.count; ++at) gains[at] *= octaves[at];
  if ((targets_in_use_ & bit_of(Target::amplitude)) == 0) return;
  for (const Motion::Route& route : motion_.routes()) {
    for (int at = 0; route.target == Target::amplitude && at < tile.count; ++at)
      gains[at] *= std::clamp(1 + route.depth * tile.sources[route.source][at], 0.0F, 2.0F);
  }
}

void Shaper::shape(dsp::Course& course, int frames, Filters filters) {
  Tile tile;  // NOLINT(*-member-init): only what is used is written.
  tile.count = course.periods;
  for (int at = 0; at < tile.count; ++at) tile.times[at] = in_seconds(now_ += Frames{frames});
  find_sources(tile, in_seconds({frames}));
  Values gains{};
  find_gains(tile, gains);
  Values values{};
  const bool pans = sum_routes(tile, Target::pan, 0, values);
  for (int at = 0; at < tile.count; ++at) {
    const auto on_side = [&](float side) {
      return gains[at] * std::sqrt(std::clamp(1 + side * values[at], 0.0F, 2.0F));
    };
    course.left[at + 1] *= pans ? on_side(-1) : gains[at];
    course.right[at + 1] *= pans ? on_side(1) : gains[at];
  }
  if (find_factors(tile, Target::cents, 0, 1200, values)) {
    for (int at = 0; at < tile.count; ++at)
      course.speed[at + 1] =
          std::clamp<float>(course.speed[at + 1] * values[at], -dsp::max_speed, dsp::max_speed);
  }
  int stage = 0;
  for (unsigned left = filters.bank != nullptr ? filters_in_use_ : 0; left != 0; left &= left - 1) {
    tune(std::countr_zero(left), stage, tile, filters);
    stage += motion_.filters[std::countr_zero(left)].stages();
  }
}

void Shaper::join(dsp::VoiceBank::Lane& lane) {
  lane.stages = 0;
  for (unsigned left = filters_in_use_; left != 0; left &= left - 1) {
    const int filter = std::countr_zero(left);
    for (int stage = 0; stage < motion_.filters[filter].stages(); ++stage)
      lane.states[lane.stages++] = &states_[filter][stage];
  }
}

inline dsp::BandDesign Shaper::glided(int filter, double time) const {
  dsp::BandDesign design = motion_.filters[filter];
  const dsp::BandDesign& from = glide_from_[filter];
  if (time >= in_seconds(glide_end_) || from.response != design.response) return design;
  const double done = maths::progress(time, in_seconds(glide_start_), in_seconds(glide_end_));
  for (const auto part : {&dsp::BandDesign::hertz, &dsp::BandDesign::resonance, &dsp::BandDesign::decibels})
    design.*part = static_cast<float>(maths::blend(from.*part, design.*part, done));
  return design;
}

// Most filters move only their cutoff, which leaves the rest of a tuning as it was.
void Shaper::tune(int filter, int first_stage, const Tile& tile, Filters filters) const {
  Values rise{};
  Values hertz{};
  Values resonance{};
  Values decibels{};
  if (!find_factors(tile, Target::cutoff_cents, filter, 1200, rise)) rise.fill(1);
  sum_routes(tile, Target::cutoff_hertz, filter, hertz);
  const bool rings = sum_routes(tile, Target::resonance_decibels, filter, resonance);
  const bool changes_shape = sum_routes(tile, Target::band_decibels, filter, decibels) || rings ||
                             tile.times[0] < in_seconds(glide_end_);
  const auto design_at = [&](int at) {
    dsp::BandDesign design = glided(filter, tile.times[at]);
    design.decibels = std::clamp(design.decibels + decibels[at], -96.0F, 48.0F);
    if (rings) design.resonance *= static_cast<float>(gain_of(std::clamp(resonance[at], -40.0F, 40.0F)));
    return design;
  };
  for (int stage = 0; stage < motion_.filters[filter].stages(); ++stage) {
    for (int first = 0, end = 0; first < tile.count; first = end) {
      const dsp::BandDesign design = design_at(first);
      dsp::StageTuning tuning = dsp::tuning_of(design, stage, rate_);
      for (const int last = changes_shape ? first + 1 : tile.count; end < last; ++end) {
        tuning.angle = dsp::angle_of(std::clamp(design.hertz * rise[end] + hertz[end], 19.0F, 19'800.0F),
                                     seconds_a_frame_);
        filters.bank->tune(first_stage + stage, filters.period + end, tuning);
      }
    }
  }
}

}  // namespace crosstown::synth
