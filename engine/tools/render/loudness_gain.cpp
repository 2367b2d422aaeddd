#include "render/loudness_gain.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "core/time.hpp"

namespace crosstown::tools {

// The gain comes before the limiter, which takes some of it back, so a loud target needs another look.
// So does a very quiet render, of which the meter hears only the loudest parts, or nothing.
double gain_for_loudness(double lufs, const std::function<Level(double)>& level_at, const Warn& warn) {
  constexpr double near_enough = 0.1;
  constexpr double never_limited_peak = -3;
  constexpr double never_gated_lufs = -60;
  constexpr double usual_crest = 15;
  constexpr int most_passes = 5;
  double gain = 0;
  double shortfall = 0;
  for (int pass = 0; pass < most_passes; ++pass) {
    const Level level = level_at(gain);
    const double peak = maths::gain_to_decibels(level.peak);
    const double measured = level.lufs.value_or(peak - usual_crest);
    shortfall = lufs - measured;
    gain = static_cast<double>(nearest_whole((gain + shortfall) * 100)) / 100;
    const bool is_linear =
        measured > never_gated_lufs && peak + std::max(0.0, shortfall) < never_limited_peak;
    if (level.lufs && (std::abs(shortfall) < near_enough || is_linear)) return gain;
  }
  if (shortfall > 0.5)
    warn(fmt::format("the limiter holds this render about {:.1f} LU under {} LUFS", shortfall, lufs));
  return gain;
}

}  // namespace crosstown::tools
