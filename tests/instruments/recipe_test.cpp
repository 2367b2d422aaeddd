#include "played.hpp"

namespace crosstown {

TEST_CASE("recipes: partials have their ratios, levels and decays") {
  const Take take = Studio().play(
      "{recipe: {partials: {ratios: [1, 2.5], levels: [1, 0.5], decays: [3, 1]}}}", {{72, 100, 2}});
  const auto level = [&](double at, double hertz) {
    return decibels(amplitude_at(during(take.left, at - 0.05, at + 0.05), hertz));
  };
  CHECK(std::abs(level(0.1, 523.25) - level(0.1, 1308.13) - 10) < 0.2);
  CHECK(level(0.1, 523.25) - level(0.6, 523.25) == doctest::Approx(10).epsilon(0.02));
  CHECK(level(0.1, 1308.13) - level(0.3, 1308.13) == doctest::Approx(12).epsilon(0.02));
}

TEST_CASE("recipes: a part with no decay loops in tune with no seam, and a body lifts its band") {
  Studio studio;
  const auto partials = [&](const std::string& body) {
    const Take take = studio.play("{recipe: {partials: {levels: [1, 0, 0, 1]}" + body + "}}",
                                  {{57, 100, 9}, {{}, 1, 0.01}, {{}, 1, 0.01}, {{}, 1, 0.01}, {{}, 1, 0.01}});
    CHECK(sharpest_corner(during(take.left, 2.5, 4.5)) < 1.05 * sharpest_corner(during(take.left, 2.5, 2.6)));
    return decibels(amplitude_at(during(take.left, 3, 4), 880) / amplitude_at(during(take.left, 3, 4), 220));
  };
  CHECK(std::abs(partials("")) < 0.3);
  CHECK(partials(", body: {hertz: 880, gain: 9, resonance: 1}") > 6);
}

TEST_CASE(
    "recipes: a string lacks the harmonic at whose node it is plucked, and FM brightens with velocity") {
  Studio studio;
  const Take string = studio.play("{recipe: {pluck: {position: 0.25, stretch: 0}}}", {{57}});
  CHECK(amplitude_at(during(string.left, 0.1, 0.3), 880) <
        0.1 * amplitude_at(during(string.left, 0.1, 0.3), 1100));
  const Take take = studio.play("{recipe: {fm: {ratio: 3, index: {follow: velocity, from: 0, to: 1.5}}}}",
                                {{57, 30}, {57, 120}});
  const auto sideband = [&](double at) {
    return amplitude_at(during(take.left, at, at + 0.2), 880) /
           amplitude_at(during(take.left, at, at + 0.2), 220);
  };
  CHECK(sideband(0.6) > 2 * sideband(0.1));
}

TEST_CASE("recipes: noise keeps to its band, and a fault names its key") {
  Studio studio;
  const Take take =
      studio.play("{pitched: false, recipe: {noise: {hertz: 2000, resonance: 30, decay: 2}}}", {{{}}});
  CHECK(frequency(during(take.left, 0.05, 0.35)) == doctest::Approx(2000).epsilon(0.08));
  const auto fault = [&](const std::string& recipe) {
    return error_of([&] { studio.play("{recipe: " + recipe + "}"); });
  };
  check_has(fault("{body: {}}"), "needs at least one of");
  check_has(fault("{partials: {ratios: [1, 2], levels: [1]}}"), "2 ratios and 1 levels");
  check_has(fault("{fm: {indx: 2}}"), "index");
}

}  // namespace crosstown
