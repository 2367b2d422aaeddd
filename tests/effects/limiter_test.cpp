#include "effects/limiter.hpp"

#include "dsp/segment.hpp"
#include "support/check.hpp"
#include "support/measure.hpp"

namespace crosstown::effects {
namespace {

/// The gain that each frame gets.
std::vector<float> gains_for(std::vector<float> wave) {
  std::vector<float> gains;
  Limiter limiter({});
  for (std::size_t at = 0; at < wave.size(); at += period_frames) {
    limiter.process({&wave[at], &wave[at]}, period_frames);
    gains.insert(gains.end(), limiter.gains().begin(), limiter.gains().begin() + period_frames);
  }
  return {gains.begin() + Limiter::latency.count, gains.end()};
}

}  // namespace

TEST_CASE("limiter: audio under the ceiling is left alone") {
  for (const double amplitude : {0.1, 0.8})
    CHECK(std::ranges::min(gains_for(sine(440, 6400, 48'000, amplitude))) == 1);
}

TEST_CASE("limiter: a sudden peak is met smoothly, held under the ceiling, and recovered from") {
  std::vector<float> wave(96'000);
  wave[1000] = 20;
  const std::vector<float> gains = gains_for(wave);
  CHECK(20 * gains[1000] <= Limiter::ceiling * 1.0001);
  CHECK(20 * gains[1000] > Limiter::ceiling * 0.9);
  CHECK(sharpest_corner(gains) < 0.02);
  CHECK(gains.back() == doctest::Approx(1));
}

TEST_CASE("limiter: it sees a peak that falls between samples") {
  std::vector<float> wave(6400);
  for (std::size_t i = 0; i < wave.size(); ++i) wave[i] = i % 4 < 2 ? 0.8F : -0.8F;
  CHECK(gains_for(wave).back() ==
        doctest::Approx(Limiter::ceiling / (0.8 * std::numbers::sqrt2)).epsilon(0.01));
}

}  // namespace crosstown::effects
