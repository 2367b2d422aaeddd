#include "pipeline/loudness.hpp"

#include <cmath>

#include "pipeline/loudness_meter.hpp"
#include "pipeline/performance.hpp"
#include "pipeline/sound_files.hpp"

namespace crosstown::pipeline {
namespace {

double loudness_at(const RenderRequest& request, double gain, const Observer& observer) {
  Play play(request.play, ignore_warning);
  synth::Setup setup{play.scenario().mix, play.scenario().music.tempo, request.rate};
  setup.mix.gain += gain;
  Studio studio(palette_with(play.scenario().sounds), setup, request.audio->threads);
  LoudnessMeter meter(synth::channels, request.rate);
  Performance performance(play, request.rate, {&studio.synth()});
  while (const auto length = performance.next_block(request.audio->block)) {
    meter.add(studio.render(*length).front());
    observer.progress(request.rate.time(performance.position()), play.length());
  }
  if (!meter.lufs()) fail("the render is silent, so no gain can bring it to a loudness");
  return *meter.lufs();
}

}  // namespace

// The gain comes before the limiter, which takes some of it back, so a loud target needs another look.
double gain_for_loudness(const RenderRequest& request, double lufs, const Observer& observer) {
  constexpr double near_enough = 0.1;
  constexpr double never_limited_lufs = -19;
  constexpr int most_passes = 5;
  double gain = 0;
  double shortfall = 0;
  for (int pass = 0; pass < most_passes; ++pass) {
    const double measured = loudness_at(request, gain, observer);
    shortfall = lufs - measured;
    gain = static_cast<double>(nearest_whole((gain + shortfall) * 100)) / 100;
    if (std::abs(shortfall) < near_enough || std::max(lufs, measured) < never_limited_lufs) return gain;
  }
  if (shortfall > 0.5)
    observer.warn(
        fmt::format("the limiter holds this render about {:.1f} LU under {} LUFS", shortfall, lufs));
  return gain;
}

}  // namespace crosstown::pipeline
