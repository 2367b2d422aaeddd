#include <cmath>

#include "instruments/sound_files.hpp"
#include "scenario/scenario.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {
namespace {

Take play_replaced(const Folder& folder, const std::string& sounds, int pitch,
                   score::Sound sound = &crosstown::sounds::glass) {
  const scenario::Scenario scenario =
      scenario::load(Assets(), folder.write("city/sim/a.yaml", "sounds: " + sounds));
  sound = scenario.sounds.in_place_of(sound);
  synth::Sampler sampler;
  return play_cues(sampler, {{{}, {}, score::Note{.id = {0}, .sound = sound, .pitch = pitch}}}, 96'000);
}

}  // namespace

TEST_CASE(
    "sounds: a file at any rate plays in tune from its root, at the built-in sounds' level, and stays "
    "stereo") {
  const Folder folder;
  write_wav(folder.write("city/sim/tone.wav", ""),
            {sine(440, 22'050, 22'050, 0.01), sine(660, 22'050, 22'050, 0.01)}, 22'050);
  const Take take = play_replaced(folder, "{glass: {file: tone.wav, root: A4}}", 81);
  CHECK(frequency(Audio(take.left).subspan(1000, 20'000)) == doctest::Approx(880).epsilon(5e-5));
  CHECK(frequency(Audio(take.right).subspan(1000, 20'000)) == doctest::Approx(1320).epsilon(5e-5));
  CHECK(rms(Audio(take.left).subspan(1000, 20'000)) == doctest::Approx(0.25 / std::sqrt(2)).epsilon(0.005));
  CHECK(peak(Audio(take.left).subspan(25'000)) == 0);
}

TEST_CASE(
    "sounds: root and loop come from the file unless the scenario gives them, and each note takes the "
    "nearest file") {
  const Folder folder;
  write_wav(folder.write("city/sim/low.wav", ""), {sine(200, 4800)}, 48'000, {{48, {{480}, {2880}}}});
  write_wav(folder.write("city/sim/high.wav", ""), {sine(1000, 4800)}, 48'000, {{72, {{480}, {2880}}}});
  const auto late_frequency = [&](const std::string& files, int pitch) {
    return frequency(Audio(play_replaced(folder, "{glass: " + files + "}", pitch).left).subspan(48'000));
  };
  CHECK(late_frequency("[low.wav, high.wav]", 36) == doctest::Approx(100));
  CHECK(late_frequency("[low.wav, high.wav]", 84) == doctest::Approx(2000));
  CHECK(late_frequency("{file: low.wav, root: C4, loop: [0, 240]}", 60) == doctest::Approx(200));
  CHECK(late_frequency("{file: low.wav, loop: none}", 48) == 0);
}

TEST_CASE("sounds: a file with no loop gets a seamless one in place of a sound that sustains") {
  const Folder folder;
  write_wav(folder.write("city/sim/pad.wav", ""), {sine(211.3, 20'000)});
  const Take take = play_replaced(folder, "{warm_pad: pad.wav}", 60, &sounds::warm_pad);
  CHECK(rms(Audio(take.left).subspan(48'000)) > 0.1);
  CHECK(sharpest_corner(Audio(take.left).subspan(100)) <
        1.5 * sharpest_corner(Audio(take.left).subspan(100, 2000)));
}

TEST_CASE("sounds: each fault in a file names the scenario's line and the cause") {
  const Folder folder;
  folder.write("city/sim/empty.wav", "");
  folder.write("city/sim/text.wav", "not a sound at all");
  write_wav(folder.path("city/sim/none.wav"), {{}});
  write_wav(folder.path("city/sim/nan.wav"), {{0, 0.5, NAN}});
  write_wav(folder.path("city/sim/silent.wav"), {{0, 0}});
  write_wav(folder.path("city/sim/wide.wav"), {{1}, {1}, {1}});
  for (const auto& [file, cause] :
       {std::pair{"gone.wav", "No such file"},
        {"empty.wav", "the file is empty"},
        {"text.wav", "not audio"},
        {"none.wav", "holds no audio"},
        {"nan.wav", "frame 2 is NaN"},
        {"silent.wav", "only silence"},
        {"wide.wav", "3 channels"},
        {"{file: silent.wav, loop: [1, 9]}", "does not lie within its 2 frames"}}) {
    const std::string sounds = fmt::format("{{glass: {}}}", file);
    const std::string error = error_of([&] { play_replaced(folder, sounds, 60); });
    check_has(error, "a.yaml:1: cannot ");
    check_has(error, ".wav\": ");
    check_has(error, cause);
  }
}

TEST_CASE("audition: a file plays as recorded, at a rate, or backwards") {
  const Folder folder;
  std::vector<float> wave = sine(1000, 48'000);
  for (std::size_t i = 0; i < wave.size(); ++i) wave[i] *= 1 - static_cast<float>(i) / 48'000;
  write_wav(folder.path("in.wav"), {wave});
  REQUIRE(folder
              .run("set -e; for rate in 1 -1 1.5; do crosstown audition in.wav --rate $rate --format float "
                   "-o out$rate.wav; done")
              .status == 0);
  const Take forward = read_take(folder.path("out1.wav"));
  const Take backward = read_take(folder.path("out-1.wav"));
  REQUIRE(forward.left.size() == wave.size());
  CHECK((forward.left == forward.right));
  for (std::size_t i = 0; i < wave.size(); i += 7) {
    REQUIRE(std::abs(forward.left[i] * std::sqrt(2) - wave[i]) < 1e-5);
    REQUIRE(std::abs(backward.left[wave.size() - 1 - i] - forward.left[i]) < 1e-5);
  }
  CHECK(frequency(read_take(folder.path("out1.5.wav")).left) == doctest::Approx(1500).epsilon(5e-5));
  check_has(folder.run("crosstown audition kalimb").errors, "did you mean \"kalimba\"");
  check_has(folder.run("crosstown audition in.wav -o in.wav").errors, "an input of this run");
}

TEST_CASE("sounds: lint finds a file that is missing") {
  const Folder folder;
  for (const char* name : {"a.wav", "b.wav"}) write_wav(folder.path(name), {sine(440, 4800)});
  folder.write("apart.yaml", "sounds: {glass: [a.wav, {file: b.wav, root: C5}]}");
  CHECK(folder.run("crosstown render apart.yaml --duration 1").errors.empty());
  const auto run = folder.run("rm b.wav; crosstown lint apart.yaml");
  CHECK(run.status == 2);
  check_has(run.errors, R"(apart.yaml:1: cannot read "b.wav")");
}

}  // namespace crosstown
