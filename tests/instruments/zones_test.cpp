#include "played.hpp"

namespace crosstown {

TEST_CASE("zones: key and velocity choose a file, and files that are alike take turns") {
  Studio studio;
  CHECK(studio.heard(
            "[{file: 200.wav, root: A4, velocity: 1..63}, {file: 300.wav, root: A4, velocity: 64..127}, "
            "{file: 400.wav, root: A4, velocity: 64..127}]",
            {{69, 63}, {69, 64}, {69, 1}, {69, 127}, {69, 90}}) == Hertz{200, 300, 200, 400, 300});
  CHECK(studio.heard("[{file: 200.wav, root: A4, keys: A3..A5}, {file: 500.wav, root: A5, keys: A6..A7}]",
                     {{81}, {93}, {45}}) == Hertz{400, 1000, 0});
  const std::string alike = "[{file: 200.wav, root: A4}, {file: 300.wav, root: A4}]";
  CHECK(studio.heard(alike, {{}, {}}) == Hertz{200, 300});
}

TEST_CASE("zones: tuning, pan, start and end") {
  Studio studio;
  const Take take = studio.play("{file: 200.wav, root: A4, tune: 1200, pan: -1, start: 4800, end: 24000}");
  CHECK(frequency(during(take.left, 0.02, 0.18)) == doctest::Approx(400).epsilon(1e-4));
  CHECK(peak(during(take.left, 0.201, 1)) < 1e-6);
  CHECK(peak(take.right) < 1e-6);
  check_has(error_of([&] { studio.play("{file: 200.wav, start: 96000}"); }), "it would start at frame 96000");
}

TEST_CASE("zones: an envelope keeps its times") {
  const Take take = Studio().play(
      "{file: 400.wav, root: A4, envelope: {delay: 0.1, attack: 0.2, hold: 0.1, decay: 1, sustain: 10%, "
      "release: 1}}",
      {{69, 127, 1}});
  const auto level = [&](double at) {
    return decibels(rms(during(take.left, at - 0.005, at + 0.005)) / rms(during(take.left, 0.32, 0.38)));
  };
  CHECK(peak(during(take.left, 0, 0.098)) < 1e-6);
  for (const auto& [at, expected] : {std::pair{0.2, -6.0}, {0.6, -12}, {0.9, -20}, {1.5, -50}})
    CHECK(std::abs(level(at) - expected) < 0.2);
}

TEST_CASE("zones: a low-pass follows velocity, and blocks of any size give the same samples") {
  Studio studio;
  const std::vector<Strike> strikes{{69, 127}, {69, 1}};
  const Take open = studio.play("{file: 600.wav, root: A4}", strikes);
  const Take shut = studio.play("{file: 600.wav, root: A4, low_pass: {hertz: 600, soft: 60}}", strikes);
  const auto loss = [&](double at) {
    return decibels(rms(during(shut.left, at, at + 0.1)) / rms(during(open.left, at, at + 0.1)));
  };
  CHECK(loss(0.2) == doctest::Approx(-3).epsilon(0.02));
  CHECK(loss(0.7) == doctest::Approx(-40).epsilon(0.02));

  const auto scenario =
      scenario::load(Assets(), studio.write("b.yaml",
                                            "sounds: {x: {file: 600.wav, low_pass: {hertz: 900, "
                                            "sweep: 1200}, envelope: {attack: 0.01, decay: 1}}}"));
  const std::vector<score::Cue> cues{
      {{}, {37}, score::Note{.sound = scenario.sounds.named("x"), .pitch = 62}}};
  synth::Sampler sampler;
  CHECK(play_cues(sampler, cues, 20'000, 1) == play_cues(sampler, cues, 20'000, 4096));
}

TEST_CASE("zones: a kit's pieces have names, and one chokes another") {
  const Take take = Studio().play(
      "{pieces: {open: {file: 400.wav, choke: hat, one_shot: true}, closed: {file: 600.wav, choke: hat}, "
      "kick: 200.wav}}",
      {{{}, 80, 0.1, "x.open"}, {{}, 80, 0.4, "x.kick"}, {{}, 80, 0.4, "x.closed"}});
  CHECK(amplitude_at(during(take.left, 0.6, 0.8), 200) > 0.05);
  CHECK(amplitude_at(during(take.left, 0.6, 0.8), 400) > 0.05);
  CHECK(amplitude_at(during(take.left, 1.1, 1.3), 400) < 1e-5);
  CHECK(amplitude_at(during(take.left, 1.1, 1.3), 600) > 0.05);
}

TEST_CASE("zones: a file at another rate is converted with no false tones, looped or not") {
  Studio studio;
  write_wav(studio.path("low.wav"), {sine(8820, 22'050, 22'050)}, 22'050);
  const auto false_tones = [&](const std::string& keys) {
    const Take take = studio.play("{file: low.wav, root: A4" + keys + "}", {{69, 100, 2}});
    return distortion_decibels(during(take.left, 0.2, 0.7), 8820);
  };
  CHECK(false_tones("") < -80);
  CHECK(false_tones(", loop: [1000, 6000]") < -80);
}

TEST_CASE("zones: audition plays a scenario's sound, and diff and check name the one that changed") {
  Studio studio;
  const std::string layers = "layers: {lead: {sound: x, phrases: tune}}\nmusic: {phrases: {tune: A4 C5}}\n";
  studio.write("a.yaml", layers + "sounds: {x: {file: 200.wav, root: A4, keys: A4..C5}}");
  studio.write("b.yaml", layers + "sounds: {x: {file: 200.wav, root: A4, keys: A4..C5, tune: 3}}");
  REQUIRE(studio.run("crosstown audition x --scenario a.yaml --sweep keys -o sweep.wav").status == 0);
  CHECK(frequency(during(read_take(studio.path("sweep.wav")).left, 3.1, 3.7)) ==
        doctest::Approx(237.84).epsilon(1e-4));
  check_has(
      studio
          .run("for name in a b; do crosstown render $name.yaml --duration 4 --no-audio -o $name.wav; done\n"
               "crosstown diff a.timing.jsonl b.timing.jsonl")
          .output,
      "the sound x has other keys or files");
}

}  // namespace crosstown
