#include "core/random.hpp"

#include <array>
#include <set>

#include "support/check.hpp"

namespace crosstown {

TEST_CASE("random: seed, subsystem and entity each give their own stream") {
  const std::set<std::uint64_t> firsts{Rng(1, "a").next(), Rng(2, "a").next(), Rng(1, "b").next(),
                                       Rng(1, "a", 1).next()};
  CHECK(firsts.size() == 4);
  CHECK(firsts.contains(Rng(1, "a").next()));
}

TEST_CASE("random: draws are even, and include both ends") {
  Rng rng(1, "test");
  std::array<int, 6> counts{};
  for (int draw = 0; draw < 60'000; ++draw) ++counts.at(rng.between(0, 5));
  for (const int count : counts) CHECK(count == doctest::Approx(10'000).epsilon(0.04));
}

}  // namespace crosstown
