#include "played.hpp"

namespace crosstown {
namespace {

const std::string tone_bank = CROSSTOWN_ROOT "/tests/instruments/tone.sf2";

}  // namespace

TEST_CASE("sfz: headers hand their opcodes down, in a file as Windows writes it") {
  Studio studio;
  write_wav(studio.write("Soft Samples/Low A.wav", ""), {sine(250, 48'000)});
  studio.write("Maps/high.sfzh", "<region> sample=..\\$HIGH.wav key=$KEY2\r\n");
  const std::string sound = studio.sfz(
      "\xEF\xBB\xBF// A comment\r\n#define $HIGH 500\r\n#define $KEY a4\r\n#define $KEY2 bb4\r\n"
      "<control> default_path=soft samples\\\r\n<global> transpose=12 /* on\r\ntwo lines */\r\n"
      "<group> tune=-2400 <region> sample=LOW a.WAV key=$KEY loopmode=no_loop\r\n"
      "<group>\r\n#include \"maps\\High.sfzh\"\r\n");
  CHECK(studio.heard(sound, {{69}, {70}, {71}}) == Hertz{125, 1000, 0});
  CHECK(studio.warnings.empty());
}

TEST_CASE("sfz: sequences count by range, and chance shares the notes out") {
  Studio studio;
  const std::string keys = "<global> pitch_keytrack=0 ";
  CHECK(studio.heard(
            studio.sfz(keys + "seq_length=2 <group> hikey=60 <region> sample=200.wav <region> sample=300.wav "
                              "seq_position=2 <group> lokey=61 <region> sample=400.wav <region> "
                              "sample=500.wav seq_position=2"),
            {{60}, {61}, {60}, {60}, {61}}) == Hertz{200, 400, 300, 200, 500});
  const Hertz heard = studio.heard(
      studio.sfz(keys + "<region> sample=200.wav hirand=0.25 <region> sample=300.wav lorand=0.25"),
      std::vector<Strike>(40));
  CHECK(std::ranges::count(heard, 200) + std::ranges::count(heard, 300) == 40);
  CHECK(std::abs(std::ranges::count(heard, 200) - 10) < 7);
}

TEST_CASE("envelope: a soft note ends once it cannot be heard, but never before it has fallen by 72 dB") {
  Studio studio;
  const auto fall_at_end = [&](int velocity) {
    const Take take =
        studio.play("{file: 500.wav, root: A4, envelope: {release: 0.6}}", {{69, velocity, 0.2}});
    const auto last = std::find_if(take.left.rbegin(), take.left.rend(),
                                   [](float value) { return std::abs(value) > 1e-12; });
    const double falling = static_cast<double>(take.left.rend() - last) / 48'000 - 0.2;
    CHECK(decibels(peak(during(take.left, falling + 0.19, falling + 0.2))) < -94);
    return falling / 0.6 * 60;
  };
  CHECK(fall_at_end(127) > 88);
  CHECK(fall_at_end(10) == doctest::Approx(72).epsilon(0.01));
}

TEST_CASE("sfz: a release sample ebbs with the time held, and a sustain loop is left on release") {
  Studio studio;
  const Take take = studio.play(
      studio.sfz(
          "<global> key=69 <region> sample=200.wav <region> sample=300.wav trigger=release rt_decay=6"),
      {{69, 127, 1}});
  CHECK(amplitude_at(during(take.left, 0.5, 0.9), 300) < 1e-5);
  CHECK(decibels(amplitude_at(during(take.left, 1.1, 1.5), 300) /
                 amplitude_at(during(take.left, 0.5, 0.9), 200)) == doctest::Approx(-6).epsilon(0.01));
  const auto late_level = [&](const std::string& mode) {
    const std::string sound = studio.sfz(
        "<region> sample=200.wav key=69 end=9599 loop_start=0 loop_end=2399 ampeg_release=50 loop_mode=" +
        mode);
    const Take held = studio.play(sound, {{69, 127, 1}});
    return std::pair{rms(during(held.left, 0.8, 0.9)) > 0.05, rms(during(held.left, 1.4, 1.5)) > 0.05};
  };
  CHECK(late_level("no_loop") == std::pair{false, false});
  CHECK(late_level("loop_sustain") == std::pair{true, false});
  CHECK(late_level("loop_continuous") == std::pair{true, true});
}

TEST_CASE("sfz: one warning names the other opcodes, and each fault names its line") {
  Studio studio;
  studio.play(
      studio.sfz("<region> sample=200.wav effect2=20 eg1_time1=3 <region> sample=300.wav effect2=10"));
  check_has(studio.warnings, "these are not followed: effect2, eg1_time1\n");
  CHECK(std::ranges::count(studio.warnings, '\n') == 1);
  const auto fault = [&](const std::string& text) {
    return error_of([&] { studio.play(studio.sfz(text)); });
  };
  check_has(fault("\n<region> sample=gone.wav"), R"(x.sfz:2: the sample "gone.wav" is missing)");
  check_has(fault("#include \"x.sfz\""), "includes itself");
  check_has(fault("<region> sample=200.wav lokey=low"), "x.sfz:1: lokey");
  check_has(fault("<group> volume=3"), "has no region");
  std::string doubling = "#define $A0 aaaaaaaa\n";
  for (int step = 1; step < 60; ++step)
    doubling += fmt::format("#define $A{} $A{}$A{}\n", step, step - 1, step - 1);
  check_has(fault(doubling), "past the limit of 64 MiB");
}

// The bank's one sample is A4. A second zone, for hard notes from C4 up, plays it an octave higher on the
// right.
TEST_CASE("soundfont: zones are layered by key and velocity, and a drum bank is played by key") {
  Studio studio;
  const Take take = studio.play("{soundfont: " + tone_bank + "}", {{69, 127}, {57, 127}, {69, 60}});
  CHECK(frequency(during(take.left, 0.1, 0.3)) == doctest::Approx(440).epsilon(1e-4));
  CHECK(amplitude_at(during(take.right, 0.1, 0.3), 880) > 0.1);
  CHECK(amplitude_at(during(take.right, 0.6, 0.8), 220) > 0.1);
  CHECK(amplitude_at(during(take.right, 1.2, 1.4), 880) < 1e-4);
  CHECK(studio.heard("{soundfont: " + tone_bank + ", bank: 128, pieces: {kick: 45}}",
                     {{{}, 80, 0.4, "x.kick"}}) == Hertz{110});
}

TEST_CASE("sfz: one past the limit of regions is refused before any sample is looked for") {
  Studio studio;
  std::string text;
  for (int region = 0; region <= 200'000; ++region) text += "<region> sample=missing.wav\n";
  check_has(error_of([&] { studio.play(studio.sfz(text)); }),
            "x.sfz:200001: past the limit of 200000 regions");
}

TEST_CASE("soundfont: a missing preset lists those that are there, and a bank cut anywhere is refused") {
  Studio studio;
  check_has(error_of([&] { studio.play("{soundfont: " + tone_bank + ", program: 5}"); }),
            "has no program 5 in bank 0; the programs there are 0");
  const std::string bytes = read_file(tone_bank);
  for (std::size_t length = 0; length < bytes.size(); length += 37) {
    studio.write("cut.sf2", bytes.substr(0, length));
    check_has(error_of([&] { studio.play("{soundfont: cut.sf2}"); }), "cut.sf2");
  }
}

}  // namespace crosstown
