#include "dsp/resampler.hpp"

#include <hwy/targets.h>

#include "core/random.hpp"
#include "support/check.hpp"

namespace crosstown::dsp {

TEST_CASE("resampler: every SIMD target matches the plain loop, bit for bit") {
  constexpr int frames = periods_per_tile * period_frames;
  Rng rng(1, "test");
  const auto draw = [&](double low, double high) { return static_cast<float>(rng.uniform(low, high)); };
  std::vector<float> coefficients(4096);
  for (float& value : coefficients) value = draw(-1, 1);

  const auto targets = hwy::SupportedAndGeneratedTargets();
  REQUIRE(!targets.empty());
  for (int round = 0; round < 400; ++round) {
    const Stride stride = round % 4 < 2 ? Stride::every_frame : Stride::every_second_frame;
    const float speed = draw(-1, 1) * (round % 2 == 0 ? 4 : max_speed);
    Course course{rng.between(1, periods_per_tile)};
    for (auto& first : course.first) first = rng.between(1, 2000);
    for (float& offset : course.offset) offset = draw(2, 3) + std::max(0.0F, -speed * period_frames);
    for (float& edge : course.speed) edge = speed + draw(-0.01, 0.01);
    for (float& edge : course.left) edge = draw(0, 1);
    for (float& edge : course.right) edge = draw(0, 1);

    std::vector<float> expected(2 * frames, 0.25F);
    for (int period = 0; period < course.periods; ++period) {
      mix_segment(
          coefficients.data(), course.segment(period), 0, stride,
          Stereo{expected.data(), &expected[frames]} + period * period_frames / static_cast<int>(stride));
    }
    for (const auto target : targets) {
      INFO(std::string(hwy::TargetName(target)));
      hwy::SetSupportedTargetsForTest(target);
      std::vector<float> mixed(2 * frames, 0.25F);
      mix_course(coefficients.data(), course, {0, course.periods}, stride, {mixed.data(), &mixed[frames]});
      CHECK((mixed == expected));
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace crosstown::dsp
