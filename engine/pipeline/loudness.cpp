#include "pipeline/loudness.hpp"

#include <cmath>

#include "core/maths.hpp"
#include "pipeline/loudness_meter.hpp"
#include "pipeline/performance.hpp"
#include "pipeline/sound_files.hpp"

namespace crosstown::pipeline {
namespace {

struct Level {
  /// Empty if all of it is under the meter's gate of -70 LUFS.
  std::optional<double> lufs;
  float peak = 0;
};

Level level_at(const RenderRequest& request, double gain, const Observer& observer) {
  Play play(request.play);
  synth::Setup setup{play.scenario().mix, play.scenario().music.tempo, request.rate};
  setup.mix.gain += gain;
  Studio studio(palette_with(play.scenario().sounds), setup, request.audio->threads);
  LoudnessMeter meter(synth::channels, request.rate);
  Performance performance(play, request.rate, {&studio.synth()});
  Level level;
  while (const auto length = performance.next_block(request.audio->block)) {
    const std::span<const float> mix = studio.render(*length).front();
    meter.add(mix);
    for (const float sample : mix) level.peak = std::max(level.peak, std::abs(sample));
    observer.progress(request.rate.time(performance.position()), play.length());
  }
  if (level.peak == 0) fail("the render is silent, so no gain can bring it to a loudness");
  level.lufs = meter.lufs();
  return level;
}

}  // namespace

// The gain comes before the limiter, which takes some of it back, so a loud target needs another look.
// So does a very quiet render, of which the meter hears only the loudest parts, or nothing.
double gain_for_loudness(const RenderRequest& request, double lufs, const Observer& observer) {
  constexpr double near_enough = 0.1;
  constexpr double never_limited_lufs = -19;
  constexpr double never_gated_lufs = -60;
  constexpr double usual_crest = 15;
  constexpr int most_passes = 5;
  double gain = 0;
  double shortfall = 0;
  for (int pass = 0; pass < most_passes; ++pass) {
    const Level level = level_at(request, gain, observer);
    const double measured = level.lufs.value_or(maths::gain_to_decibels(level.peak) - usual_crest);
    shortfall = lufs - measured;
    gain = static_cast<double>(nearest_whole((gain + shortfall) * 100)) / 100;
    const bool is_linear = measured > never_gated_lufs && std::max(lufs, measured) < never_limited_lufs;
    if (level.lufs && (std::abs(shortfall) < near_enough || is_linear)) return gain;
  }
  if (shortfall > 0.5)
    observer.warn(
        fmt::format("the limiter holds this render about {:.1f} LU under {} LUFS", shortfall, lufs));
  return gain;
}

}  // namespace crosstown::pipeline
