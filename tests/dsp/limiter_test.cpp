#include "dsp/limiter.hpp"

#include "core/random.hpp"
#include "support/check.hpp"
#include "support/measure.hpp"

namespace crosstown::dsp {

TEST_CASE("limiter: quiet audio is only delayed") {
  Rng rng(1, "test");
  std::vector<float> input(2000);
  for (float& value : input) value = static_cast<float>(rng.uniform(-0.4, 0.4));
  Take take{input, input};
  Limiter({}).process({take.left.data(), take.right.data()}, 2000);
  CHECK(std::equal(take.left.begin() + Limiter::latency.count, take.left.end(), input.begin()));
}

TEST_CASE("limiter: a sudden peak is met smoothly, held under the ceiling, and recovered from") {
  Take take{std::vector(96'000, 0.5F), std::vector(96'000, 0.0F)};
  take.right[1000] = 20;
  Limiter({}).process({take.left.data(), take.right.data()}, 96'000);
  CHECK(peak(take.right) <= Limiter::ceiling * 1.0001);
  CHECK(peak(take.right) > Limiter::ceiling * 0.9);
  CHECK(sharpest_corner(Audio(take.left).subspan(500)) < 0.01);
  CHECK(take.left.back() == doctest::Approx(0.5));
}

}  // namespace crosstown::dsp
