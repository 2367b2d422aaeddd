#include <hwy/targets.h>

#include <cmath>

#include "dsp/resampler.hpp"
#include "support/check.hpp"
#include "support/measure.hpp"

namespace crosstown::synth {
namespace {

using score::MixSettings;
using score::Note;

constexpr int one_s = 48'000;

Take mixed(int hertz, Note note, std::vector<score::Cue> more, const MixSettings& mix = dry_mix(),
           int frames = 2 * one_s) {
  Sampler sampler = sine_sampler(hertz);
  note.id = {0};
  note.fade_in = note.fade_out = {480};
  more.insert(more.begin(), {{}, {}, note});
  return play_cues(sampler, more, frames, 512, {mix});
}

double level(const Take& take, double from_second, double length_seconds = 0.1) {
  return decibels(rms(Audio(take.left).subspan(static_cast<int>(from_second * one_s),
                                               static_cast<int>(length_seconds * one_s))));
}

}  // namespace

TEST_CASE("mixer: each layer has gain, mute and solo") {
  const auto level_with = [](const score::Layer* row, const score::StripSettings& strip) {
    MixSettings mix = dry_mix();
    mix.strips[row->index] = {static_cast<const score::StripLevels&>(strip), mix.strips[row->index].layer,
                              strip.solo};
    return level(mixed(1000, {.layer = layer("horn")}, {}, mix), 1);
  };
  const double plain = level_with(layer("horn"), {});
  CHECK(level_with(layer("horn"), {{.gain = -6}}) == doctest::Approx(plain - 6));
  CHECK(level_with(layer("pad"), {{.gain = -6}}) == plain);
  CHECK(level_with(layer("horn"), {.solo = true}) == plain);
  CHECK(level_with(layer("horn"), {{.mute = true}}) < -200);
  CHECK(level_with(layer("pad"), {.solo = true}) < -200);
}

TEST_CASE("mixer: the filters cut 12 dB an octave, sweep without a click, and leave no trace once open") {
  const Take plain = mixed(2000, {}, {});
  const Take low = mixed(2000, {}, {{{}, {10'000}, score::Effects{500}}, {{}, {60'000}, score::Effects{}}});
  CHECK(level(low, 1) - level(plain, 1) == doctest::Approx(-24).epsilon(0.02));
  CHECK(sharpest_corner(low.left) < 1.05 * sharpest_corner(plain.left));
  CHECK(std::equal(low.left.begin() + 82'000, low.left.end(), plain.left.begin() + 82'000));
  const Take high = mixed(2000, {}, {{{}, {}, score::Effects{.high_pass_hertz = 4000}}});
  CHECK(level(high, 1) - level(plain, 1) == doctest::Approx(-12.5).epsilon(0.04));
}

TEST_CASE("mixer: the echo is in time with the tempo, and crosses from side to side") {
  MixSettings mix = dry_mix();
  mix.strips[layer("pad")->index].echo = whole_share;
  const Take take = mixed(500, {.length = Frames{2400}}, {{{}, {}, score::Effects{.echo = 1}}}, mix);
  const auto sounds = [](const std::vector<float>& side, int from, int length) {
    return rms(Audio(side).subspan(from, length));
  };
  constexpr int dotted_eighth = 30'000;
  constexpr int pre_ring = 2 * dsp::upsampler_reach;
  CHECK(sounds(take.left, 3000, dotted_eighth - 3000 - pre_ring) == 0);
  CHECK(sounds(take.left, dotted_eighth - pre_ring, pre_ring - 2) < 0x1p-23);
  CHECK(sounds(take.left, dotted_eighth, 2400) > 2 * sounds(take.right, dotted_eighth, 2400));
  CHECK(sounds(take.right, 2 * dotted_eighth, 2400) > 2 * sounds(take.left, 2 * dotted_eighth, 2400));
}

TEST_CASE(
    "mixer: the reverb rings on through silence for its time, in stereo, the same on every SIMD target") {
  MixSettings mix = plain_scenario().mix;
  mix.reverb_time = seconds(2);
  const auto ring = [&] {
    return mixed(500, {.layer = layer("ui"), .length = Frames{480}},
                 {{{}, {}, score::Effects{.echo = 0.001}}}, mix, 3 * one_s);
  };
  const Take take = ring();
  CHECK(level(take, 0.3, 0.5) - level(take, 1.3, 0.5) == doctest::Approx(30).epsilon(0.1));
  std::vector<float> side(take.left.size());
  std::ranges::transform(take.left, take.right, side.begin(), std::minus{});
  CHECK(rms(Audio(side).subspan(one_s / 4)) > rms(Audio(take.left).subspan(one_s / 4)));
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    CHECK_MESSAGE((ring() == take), std::string(hwy::TargetName(target)));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("mixer: a bend takes the pitch away and back, without a click") {
  const Take take = mixed(1000, {}, {{{}, {one_s / 4}, score::Bend{-100, {one_s * 6 / 5}}}});
  CHECK(1200 * std::log2(frequency(Audio(take.left).subspan(one_s * 65 / 100, 2000)) / 1000) ==
        doctest::Approx(-95).epsilon(0.04));
  CHECK(frequency(Audio(take.left).subspan(one_s * 18 / 10)) == doctest::Approx(1000).epsilon(1e-5));
  CHECK(sharpest_corner(take.left) < 1.01 * sharpest_corner(mixed(1000, {}, {}).left));
}

TEST_CASE("mixer: a hundred loud voices at once stay under -1 dBTP") {
  Sampler sampler;
  std::vector<score::Cue> cues;
  const std::vector<Sound> all = instruments::Instruments().all();
  for (int id = 0; id < 100; ++id) {
    const auto sound = all[id % all.size()];
    cues.push_back({{},
                    {1000},
                    Note{.id = {id},
                         .sound = sound,
                         .pitch = 60 + id % 3 * 6,
                         .gain = sound == &sounds::hat ? 8.0 : 1.0}});
  }
  const double loudest = true_peak_decibels(play_cues(sampler, cues, one_s, 512, {plain_scenario().mix}));
  CHECK(loudest < -1);
  CHECK(loudest > -2);
}

}  // namespace crosstown::synth
