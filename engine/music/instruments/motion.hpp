// What changes as a note sounds: its envelopes, its wobbles and its filters. Times are seconds.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "dsp/band.hpp"
#include "dsp/quick_maths.hpp"

namespace crosstown::instruments {

/// From 0 to 1. A shape of 0 is straight, and one above that is slow at first.
inline double curved(double progress, double shape) {
  if (std::abs(shape) < 1e-3) return progress;
  const double octaves = std::clamp(shape, -600.0, 600.0) * std::numbers::log2e;
  return (dsp::quick_exp2(octaves * progress) - 1) / (dsp::quick_exp2(octaves) - 1);
}

/// A stretch of a level that is straight, so that its instants need not be worked out one by one. On a curve,
/// it is only one instant long.
struct Stretch {
  static constexpr double for_ever = std::numeric_limits<double>::infinity();

  double level = 0;
  double until = 0;
  double slope = 0;
  double since = 0;

  double at(double time) const { return level + slope * (time - since); }
  Stretch ended_by(double time) const { return {level, std::min(until, time), slope, since}; }
};

/// A level from 0 to 1 over the life of a note. The times of the two falls are for the whole way from 1 to 0,
/// so a fall to the sustain takes only its share.
struct Contour {
  float delay = 0;
  float attack = 0;
  float hold = 0;
  float decay = 0;
  float sustain = 1;
  float release = 0;
  /// Where the attack sets out from.
  float start = 0;
  /// A stage that has one of these is a curve of amplitude, as `curved` gives it. Its release then takes all
  /// of its time, from whatever level.
  std::optional<float> attack_shape;
  std::optional<float> decay_shape;
  std::optional<float> release_shape;

  bool is_rising(double time) const { return time < delay + attack; }
  Stretch while_held(double time) const {
    if (time < delay) return {0, delay};
    if (is_rising(time))
      return {start + (1 - start) * curved((time - delay) / attack, attack_shape.value_or(0))};
    const double top = double{delay} + attack + hold;
    if (time < top) return {1, top};
    const double bottom = top + decay * (decay_shape ? 1 : 1 - double{sustain});
    if (time >= bottom) return {sustain, Stretch::for_ever};
    if (decay_shape) return {std::max<double>(sustain, 1 - curved((time - top) / decay, *decay_shape))};
    return {1, bottom, -1 / double{decay}, top};
  }
  /// As a contour of loudness, whether it stays within 24 dB of its top.
  bool stays_loud() const { return sustain > (decay_shape ? 0.063 : 0.75); }
};

/// A contour of loudness rises in amplitude, and then falls in decibels, of which it spans this many.
inline constexpr double contour_decibels = 96;

/// An envelope as a scenario or an SFZ file gives it, with falls of `span` decibels in their times.
Contour loudness_contour(Contour written, double span);

/// In the order of SFZ's numbers.
enum class Wave : std::uint8_t {
  triangle,
  sine,
  wide_pulse,
  square,
  pulse,
  narrow_pulse,
  rising_saw,
  falling_saw,
  random
};

/// From -1 to 1. `seed` is for the random one, which takes two values a turn.
double wave_at(Wave wave, double turns, std::uint64_t seed);

/// A slow wave.
struct Wobble {
  float delay = 0;
  float hertz = 0;
  /// How long it takes to grow, after its delay.
  float fade = 0;
  /// In turns.
  float phase = 0;
  Wave wave = Wave::triangle;
};

/// What a sweep or a wobble can move. Those from `cutoff_cents` on belong to one filter, and the last to one
/// wobble.
enum class Target : std::uint8_t {
  cents,
  decibels,
  amplitude,
  pan,
  cutoff_cents,
  cutoff_hertz,
  resonance_decibels,
  band_decibels,
  wobble_hertz
};

struct Motion {
  /// The sources that routes can have are the sweeps, and then the wobbles.
  static constexpr int most_sweeps = 2;
  static constexpr int first_wobble = most_sweeps;
  static constexpr int most_wobbles = 6;
  static constexpr int most_filters = 5;

  struct Route {
    std::uint8_t source;
    Target target;
    std::uint8_t index;
    /// How far the target moves when the source is at 1.
    float depth;
  };

  /// One with no depth is left out, and so are any past the last that there is room for.
  void route(int source, Target target, double depth, int index = 0);
  std::span<const Route> routes() const { return std::span(all_routes).first(route_count); }
  bool has_filters() const;
  bool is_still() const { return !loudness && route_count == 0 && !has_filters(); }

  std::optional<Contour> loudness;
  /// Whether a controller can still change the release after that has begun.
  bool has_live_release = false;
  std::array<Contour, most_sweeps> sweeps;
  std::array<Wobble, most_wobbles> wobbles;
  /// In series.
  std::array<dsp::BandDesign, most_filters> filters;
  std::array<Route, 20> all_routes{};
  std::uint8_t route_count = 0;
};

}  // namespace crosstown::instruments
