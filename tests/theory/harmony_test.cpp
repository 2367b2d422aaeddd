#include <algorithm>
#include <set>

#include "support/check.hpp"
#include "theory/quality.hpp"
#include "theory/voicing.hpp"

namespace crosstown::theory {
namespace {

Scale scale_named(const std::string& quality, const std::string& name) {
  const auto scales = quality_named(quality).scales(parse_pitch_class(name.substr(0, name.find(' '))));
  const auto found = std::ranges::find(scales, name, [](const Scale& scale) { return scale.name(); });
  REQUIRE(found != scales.end());
  return *found;
}

}  // namespace

TEST_CASE("theory: notes as people spell them") {
  for (const char* name : {"Bb", "B♭", "a#", "A♯", "b flat", "A-sharp"})
    CHECK(parse_pitch_class(name).number() == 10);
  check_has(error_of([] { parse_pitch_class("H"); }), "note name");
}

TEST_CASE("theory: how each kind of quality meets the keys") {
  const PitchClass f(5);
  for (const Scale& scale : quality_named("Major").scales(f)) CHECK(scale.root() == f);
  for (const Scale& scale : quality_named("Major Relative").scales(f))
    CHECK(scale.tones() == scale_named("Major", "F Ionian").tones());
  CHECK(quality_named("Melodic Minor").scales(f).size() == 12);
  CHECK(quality_named("minor-chromodal").scales(f).size() == 84);
  CHECK(built_in_qualities().size() >= 20);
}

TEST_CASE("theory: the network refuses scales until one shares enough tones") {
  const std::vector draws{scale_named("Major", "D Dorian"), scale_named("Melodic Minor", "B Melodic Minor"),
                          scale_named("Minor Pentatonic", "F Minor Pentatonic"),
                          scale_named("Minor Pentatonic", "G Minor Pentatonic")};
  std::size_t drawn = 0;
  const Search search = search_network(draws[0], {4}, [&] { return draws.at(drawn++); });
  REQUIRE(search.found);
  CHECK(search.found->name() == "G Minor Pentatonic");
  CHECK(search.attempts == 4);
  CHECK(CommonToneRule{3, false}.allows(draws[0], draws[3]));
  CHECK_FALSE(CommonToneRule{3, true}.allows(draws[0], draws[3]));
}

TEST_CASE("theory: a search gives up after 100 draws") {
  const Scale scale = scale_named("Major", "D Dorian");
  int draws = 0;
  const Search search = search_network(scale, {1}, [&] { return ++draws, scale; });
  CHECK_FALSE(search.found);
  CHECK(draws == 100);
}

TEST_CASE("theory: the window keeps its common tones and moves the rest by small steps") {
  Rng rng(3, "test");
  Scale scale = scale_named("Major", "C Ionian");
  Window window = open_window(scale, 5, rng);
  int semitone_clashes = 0;
  for (int change = 0; change < 300; ++change) {
    const int keep = rng.between(1, 4);
    scale = draw_scale(built_in_qualities(), {}, rng);
    const Window next = lead_window(window, scale, keep, rng);
    const auto fitting = std::ranges::count_if(window, [&](Pitch pitch) { return scale.contains(pitch); });
    int kept = 0;
    for (std::size_t voice = 0; voice < next.size(); ++voice) {
      REQUIRE(scale.contains(next[voice]));
      REQUIRE(std::abs(next[voice] - window[voice]) <= 7);
      REQUIRE(std::abs(next[voice] - 66) <= 20);
      kept += next[voice] == window[voice] ? 1 : 0;
      semitone_clashes += static_cast<int>(std::ranges::count(next, next[voice] + 1));
    }
    REQUIRE(kept == std::min<std::int64_t>(keep, fitting));
    REQUIRE(std::set(next.begin(), next.end()).size() == next.size());
    window = next;
  }
  CHECK(semitone_clashes < 10);
}

}  // namespace crosstown::theory
