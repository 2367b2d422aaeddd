#include "instruments/motion.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "core/random.hpp"

namespace crosstown::instruments {

// Even the shortest release takes a few milliseconds, or it would click.
Contour loudness_contour(Contour written, double span) {
  constexpr float shortest_release = 0.016F;
  const auto stretch = static_cast<float>(contour_decibels / span);
  written.release = std::max(shortest_release, written.release * (written.release_shape ? 1 : stretch));
  if (written.decay_shape) return written;
  written.decay *= stretch;
  if (written.sustain > 0)
    written.sustain =
        static_cast<float>(std::max(0.0, 1 + maths::gain_to_decibels(written.sustain) / contour_decibels));
  return written;
}

double wave_at(Wave wave, double turns, std::uint64_t seed) {
  const auto whole = static_cast<std::int64_t>(turns) - (turns < 0 ? 1 : 0);
  const double part = turns - static_cast<double>(whole);
  const auto high_until = [&](double end) { return part < end ? 1.0 : -1.0; };
  switch (wave) {
    case Wave::triangle: return 1 - 4 * std::abs(part - (part < 0.75 ? 0.25 : 1.25));
    case Wave::sine: return dsp::quick_sin(maths::two_pi * (0.5 - part));
    case Wave::wide_pulse: return high_until(0.75);
    case Wave::square: return high_until(0.5);
    case Wave::pulse: return high_until(0.25);
    case Wave::narrow_pulse: return high_until(0.125);
    case Wave::rising_saw: return 2 * part - 1;
    case Wave::falling_saw: return 1 - 2 * part;
    case Wave::random: break;
  }
  const auto step = static_cast<std::uint64_t>(2 * whole + (part < 0.5 ? 0 : 1));
  return static_cast<double>(scrambled(scrambled(seed) + step + 1) >> 11) * 0x1p-52 - 1;
}

void Motion::route(int source, Target target, double depth, int index) {
  constexpr double deepest = 24'000;
  if (depth == 0 || route_count == all_routes.size()) return;
  all_routes[route_count++] = {static_cast<std::uint8_t>(source), target, static_cast<std::uint8_t>(index),
                               static_cast<float>(std::clamp(depth, -deepest, deepest))};
}

bool Motion::has_filters() const {
  return std::ranges::any_of(
      filters, [](const dsp::BandDesign& band) { return band.response != dsp::Response::none; });
}

}  // namespace crosstown::instruments
