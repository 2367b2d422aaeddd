#include <cmath>

#include "dsp/sample.hpp"
#include "support/check.hpp"
#include "support/measure.hpp"

namespace crosstown::synth {
namespace {

using score::Note;

constexpr int second = 48'000;

Take play_sine(Note note, int hertz = 1000, std::vector<score::Cue> later = {}) {
  Sampler sampler = sine_sampler(hertz);
  note.id = {0};
  later.insert(later.begin(), {{}, {}, note});
  return play_cues(sampler, later, 2 * second);
}

double cents_between(double hertz, double reference) { return 1200 * std::log2(hertz / reference); }

}  // namespace

TEST_CASE("voice: it starts on its exact frame, wherever that falls in a period") {
  Sampler sampler;
  std::vector<float> click(100);
  click[0] = 0.5;
  sampler.replace(Note{}.sound, {{click, {}}, 1});
  for (const int onset : {0, 1, 63, 64, 65, 1000, 8191}) {
    const Take take = play_cues(sampler, {{{}, {onset}, Note{.id = {0}, .pan = -1}}}, 9000);
    CHECK(take.left[onset] == doctest::Approx(0.5));
    CHECK(peak(Audio(take.left).first(onset)) == 0);
  }
}

TEST_CASE("voice: pitch is within a tenth of a cent") {
  for (const int pitch : {45, 69, 76, 93}) {
    const Take take = play_sine({.pitch = pitch, .cents = 17}, 440);
    CHECK(std::abs(cents_between(frequency(take.left), 440) - (100 * (pitch - 69) + 17)) < 0.1);
  }
}

TEST_CASE("voice: a fifth up, a sine stays pure, at either stride") {
  const double fifth = cents_between(1.498, 1);
  for (const Frames fade_in : {Frames{}, Frames{480}}) {
    const Note note{.cents = fifth, .fade_in = fade_in};
    // Past the onset, where band-limiting rounds the corner with which the sine begins.
    const auto distortion = [&](int hertz) {
      return distortion_decibels(Audio(play_sine(note, hertz).left).subspan(second / 2, second),
                                 hertz * 1.498);
    };

    CHECK(distortion(1000) < -90);
    CHECK(distortion(3000) < -70);
    CHECK(distortion(5000) < -57);
  }
}

TEST_CASE("voice: only one with no highs and no cut is worked out at half the rate") {
  const auto is_halved = [](Sampler sampler, Note note) {
    if (note.layer == nullptr) note.layer = layer("pad");
    return sampler.sources_for(note).front().stride == dsp::Stride::every_second_frame;
  };
  CHECK(is_halved(sine_sampler(1000), {.fade_in = {480}}));
  CHECK(is_halved(sine_sampler(8000), {.fade_in = {480}}));
  CHECK_FALSE(is_halved(sine_sampler(1000), {}));
  CHECK_FALSE(is_halved(sine_sampler(1000), {.length = Frames{960}, .fade_in = {480}}));
  CHECK_FALSE(is_halved(sine_sampler(12'000), {.fade_in = {480}}));
  CHECK_FALSE(is_halved(sine_sampler(8000), {.cents = 700, .fade_in = {480}}));
  CHECK_FALSE(is_halved(Sampler(), {.sound = &sounds::hat}));
  for (const auto sound : {&sounds::small_engine, &sounds::big_engine, &sounds::electric_engine})
    CHECK(is_halved(Sampler(), {.layer = layer("engine"), .sound = sound, .cents = 220, .fade_in = {480}}));
}

TEST_CASE("voice: both strides put a tone in the same place, at the same level") {
  const Take full = play_sine({.cents = 300, .fade_in = {dsp::gentle_fade_frames - 1}, .vibrato = {5, 20}});
  const Take half = play_sine({.cents = 300, .fade_in = {dsp::gentle_fade_frames}, .vibrato = {5, 20}});
  std::vector<float> gap;
  for (int i = 1000; i < second; ++i) gap.push_back(full.left[i] - half.left[i]);
  CHECK(peak(gap) > 0);
  CHECK(decibels(peak(gap) / peak(full.left)) < -80);
}

TEST_CASE("voice: pan keeps the power") {
  const Take centre = play_sine({});
  const Take right = play_sine({.pan = 1});
  CHECK(centre.left == centre.right);
  CHECK(peak(right.left) < 1e-6);
  CHECK(rms(right.right) == doctest::Approx(rms(centre.right) * std::sqrt(2)));
}

TEST_CASE("voice: vibrato swings the pitch, and tremolo the level, by the depth asked") {
  const Take wobbly = play_sine({.vibrato = {1, 50}});
  CHECK(cents_between(frequency(Audio(wobbly.left).subspan(second / 4 - 400, 800)), 1000) ==
        doctest::Approx(50).epsilon(0.02));
  CHECK(cents_between(frequency(Audio(wobbly.left).subspan(3 * second / 4 - 400, 800)), 1000) ==
        doctest::Approx(-50).epsilon(0.02));
  const Take shaky = play_sine({.tremolo = {1, 0.4}});
  CHECK(peak(Audio(shaky.left).subspan(3 * second / 4 - 100, 200)) / peak(shaky.left) ==
        doctest::Approx(0.6).epsilon(0.005));
}

TEST_CASE("voice: portamento slides evenly into the pitch") {
  const Take take = play_sine({.portamento = {-1200, {second}}});
  CHECK(cents_between(frequency(Audio(take.left).subspan(second / 2 - 500, 1000)), 1000) ==
        doctest::Approx(-600).epsilon(0.01));
  CHECK(frequency(Audio(take.left).subspan(second)) == doctest::Approx(1000));
}

TEST_CASE("voice: a reversed note plays its sound backwards") {
  std::vector<float> wave(1000);
  for (std::size_t i = 0; i < wave.size(); ++i) wave[i] = static_cast<float>(i * i % 97) / 300;
  Sampler sampler;
  sampler.replace(Note{}.sound, {{wave, {}}, 1});
  const Take take = play_cues(sampler, {{{}, {}, Note{.id = {0}, .pan = -1, .reverse = true}}}, 2000);
  for (std::size_t i = 0; i < wave.size(); ++i)
    REQUIRE(std::abs(take.left[i] - wave[wave.size() - 1 - i]) < 1e-5);
  CHECK(peak(Audio(take.left).subspan(1100)) == 0);
}

TEST_CASE("voice: no click at a start, a loop point, a change or an early end") {
  const double smooth = sharpest_corner(play_sine({.pan = -1}, 200).left);
  for (const bool reverse : {false, true}) {
    const Take take = play_sine({.reverse = reverse,
                                 .fade_in = {480},
                                 .skip = seconds(0.3013),
                                 .vibrato = {6, 30},
                                 .tremolo = {8, 0.5}},
                                200,
                                {{{}, {20'011}, score::Ramp{{0}, {960}, -300, 0.3, -0.9}},
                                 {{}, {80'021}, score::Release{{0}, score::ReleaseReason::stolen, {480}}}});
    // A 10 ms fade adds a fifth to the tone's own curvature; a step of only -60 dBFS would add six times it.
    CHECK(sharpest_corner(take.left) < 1.3 * smooth);
    CHECK(peak(Audio(take.left).subspan(79'000, 1000)) > 0.03);
    CHECK(peak(Audio(take.left).subspan(80'600)) == 0);
  }
}

TEST_CASE("voice: an octave up, 15 kHz leaves no alias, and 7 kHz keeps its level") {
  CHECK(decibels(rms(Audio(play_sine({.cents = 1200, .pan = -1}, 15'000).left).subspan(1000)) /
                 (0.25 / std::sqrt(2))) < -60);
  CHECK(amplitude_at(play_sine({.cents = 1200, .pan = -1}, 7000).left, 14'000) ==
        doctest::Approx(0.25).epsilon(0.01));
}

TEST_CASE("voice: a spring's wobble settles") {
  const Take take = play_sine({.vibrato = {1, 90, seconds(0.25)}});
  const auto swing_at = [&](int frame) {
    return cents_between(frequency(Audio(take.left).subspan(frame - 400, 800)), 1000);
  };
  CHECK(swing_at(second / 4) == doctest::Approx(90 / std::numbers::e).epsilon(0.05));
  CHECK(std::abs(swing_at(5 * second / 4)) < 1);
}

}  // namespace crosstown::synth
