// The balance of the written scores, as docs/composing/cities.md describes it.
#include "dsp/band.hpp"
#include "render/session.hpp"
#include "runtime/runtime.hpp"
#include "support/measure.hpp"

namespace crosstown {
namespace {

/// The level of the middle of some stems, within a band, in each stretch of time.
class BandLevels {
 public:
  // Interleaved sides are their middle at twice the rate, and their difference lies far above the band.
  BandLevels(float low_hertz, float high_hertz, int frames) : stretch_(2 * frames) {
    bands_[0].tune({dsp::Response::high_pass, 2, low_hertz}, {96'000});
    bands_[1].tune({dsp::Response::low_pass, 2, high_hertz}, {96'000});
  }

  void add(std::span<float> interleaved) {
    for (dsp::Band& band : bands_)
      band.process({interleaved.data(), interleaved.data()}, static_cast<int>(interleaved.size()));
    for (int at = 0; at < std::ssize(interleaved); at += stretch_)
      levels.push_back(decibels(dsp::dot(&interleaved[at], &interleaved[at], stretch_) + 1e-12) / 2);
  }

  std::vector<double> levels;

 private:
  int stretch_;
  std::array<dsp::Band, 2> bands_;
};

double percentile_of(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size())));
}

/// How far `one` is over `other`, wherever it is over a floor.
std::vector<double> margins(const BandLevels& one, const BandLevels& other, double floor) {
  std::vector<double> found;
  for (std::size_t index = 0; index < one.levels.size(); ++index) {
    if (one.levels[index] > floor) found.push_back(one.levels[index] - other.levels[index]);
  }
  return found;
}

struct Parts {
  std::string score;
  std::vector<std::string> leads;
  std::string kick;
  std::string bass;
};

}  // namespace

TEST_CASE(
    "clarity: in each written score the lead stands over the band, and the kick and the bass keep apart") {
  for (const Parts& parts : {Parts{"lisbon", {"guitarra"}},
                             {"buenos-aires", {"bandoneon"}},
                             {"jakarta", {"saron"}},
                             {"reykjavik", {"piano"}},
                             {"berlin", {"lead"}, "kick", "sub"},
                             {"istanbul", {"reed"}, "darbuka", "drone"},
                             {"lagos", {"lead"}, "hands", "groove"},
                             {"new-orleans", {"cornet"}, "traps", "walk"},
                             {"quest", {"flute", "lead"}, "percussion", "basses"}}) {
    constexpr Frames block{4800};
    tools::Session session({.scenario = parts.score, .seed = 7});
    const score::MixSettings& mix = session.scenario().mix;
    runtime::Runtime runtime(session.scenario(), session, {.audio = {{.has_stems = true}}});
    BandLevels lead(400, 4000, 4800);
    BandLevels band = lead;
    BandLevels kick(30, 150, 960);
    BandLevels bass = kick;
    while (runtime.position() < SampleRate{}.frames(seconds(300)) && runtime.compose_block(block) == block) {
      const auto tracks = runtime.renderer().render(block);
      std::array<std::array<float, 2 * block.count>, 2> sums{};
      for (const score::StripSettings& strip : mix.strips) {
        const std::span<float> stem = tracks[strip.layer->index + 1];
        dsp::add(stem.data(), sums[std::ranges::count(parts.leads, strip.name)].data(), 2 * block.count, 1);
        if (strip.name == parts.kick) kick.add(stem);
        if (strip.name == parts.bass) bass.add(stem);
      }
      band.add(sums[0]);
      lead.add(sums[1]);
    }
    INFO(parts.score);
    CHECK(percentile_of(margins(lead, band, percentile_of(lead.levels, 0.95) - 12), 0.5) > 5);
    if (parts.kick.empty()) continue;
    const std::vector<double> apart = margins(kick, bass, percentile_of(kick.levels, 0.99) - 6);
    CHECK(percentile_of(mapped(apart, [](double margin) { return std::abs(margin); }), 0.5) > 10);
  }
}

}  // namespace crosstown
