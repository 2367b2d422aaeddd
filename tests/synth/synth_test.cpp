#include <cmath>

#include "bench/trials.hpp"
#include "support/check.hpp"
#include "support/measure.hpp"
#include "support/real_time.hpp"

namespace crosstown::synth {
namespace {

std::vector<score::Cue> staggered_load() {
  std::vector<score::Cue> cues;
  for (const score::Note& note : bench::voice_load(50, {9000}, {}))
    cues.push_back({{}, {note.id.value * 331}, note});
  return cues;
}

}  // namespace

TEST_CASE("synth: the block size changes no sample") {
  Sampler sampler = bench::voice_load_sampler({});
  const Take expected = play_cues(sampler, staggered_load(), 30'000, 30'000);
  CHECK(rms(expected.left) > 0.01);
  for (const int block : {1, 64, 997})
    CHECK((play_cues(sampler, staggered_load(), 30'000, block) == expected));
}

TEST_CASE("synth: the block call does not allocate or lock") {
  Sampler sampler = bench::voice_load_sampler({});
  JobRunner crew;
  Synth synth(sampler, {plain_scenario().mix}, crew);
  const int at_start = blocking_calls();
  for (const score::Cue& cue : staggered_load()) synth.play(cue);
  synth.play({{}, {20'000}, score::Effects{900, 200, 1}});
  synth.play({{}, {20'000}, score::Bend{50, {5000}}});
  std::vector<float> block(512);
  const int before = blocking_calls();
  for (int count = 0; count < 120; ++count) synth.render(block);
  const int after = blocking_calls();
  CHECK(before > at_start);
  CHECK(after == before);
}

TEST_CASE("synth: the voice load sounds every voice for its whole length") {
  Sampler sampler = bench::voice_load_sampler({});
  std::vector<score::Cue> cues;
  for (const score::Note& note : bench::voice_load(128, {96'000}, {})) cues.push_back({{}, {}, note});
  const Take take = play_cues(sampler, cues, 96'000);
  const double expected = 0.25 * 0.5 * 0.85 / std::sqrt(2);
  for (const int start : {1000, 46'000})
    CHECK(std::abs(decibels(rms(Audio(take.left).subspan(start, 46'000)) / expected)) < 1.5);
}

}  // namespace crosstown::synth
