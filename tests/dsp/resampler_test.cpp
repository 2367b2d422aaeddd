#include "dsp/resampler.hpp"

#include <hwy/targets.h>

#include <cstring>

#include "core/random.hpp"
#include "support/check.hpp"

namespace crosstown::dsp {

TEST_CASE("resampler: every SIMD target matches the plain loop, bit for bit") {
  constexpr int periods = 500;
  constexpr int frames = periods * period_frames;
  Rng rng(1, "test");
  const auto draw = [&](double low, double high) { return static_cast<float>(rng.uniform(low, high)); };
  std::vector<float> coefficients(4096);
  for (float& value : coefficients) value = draw(-1, 1);
  std::vector<Segment> segments;
  for (int period = 0; period < periods; ++period) {
    const float speed = draw(-1, 1) * (period % 2 == 0 ? 2 : max_speed);
    const float offset = draw(1, 2) + std::max(0.0F, -speed * period_frames);
    segments.push_back({rng.between(1, 2000), offset, speed, draw(-1e-4, 1e-4), draw(0, 1), draw(-0.01, 0.01),
                        draw(0, 1), draw(-0.01, 0.01)});
  }
  std::vector<float> expected(2 * frames, 0.25F);
  for (int period = 0; period < periods; ++period) {
    mix_frames(coefficients.data(), segments[period], period_frames,
               Stereo{expected.data(), &expected[frames]} + period * period_frames);
  }

  const auto targets = hwy::SupportedAndGeneratedTargets();
  REQUIRE(!targets.empty());
  for (const auto target : targets) {
    INFO(std::string(hwy::TargetName(target)));
    hwy::SetSupportedTargetsForTest(target);
    std::vector<float> mixed(2 * frames, 0.25F);
    mix_periods(coefficients.data(), segments, {mixed.data(), &mixed[frames]});
    CHECK(std::memcmp(mixed.data(), expected.data(), mixed.size() * sizeof(float)) ==
          0);  // NOLINT: bits are the point.
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace crosstown::dsp
