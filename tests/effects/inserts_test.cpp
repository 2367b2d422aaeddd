// The measured response of each effect that a score can put on a strip.
#include <hwy/targets.h>
#include <complex>

#include "dsp/convolver.hpp"
#include "support/mixing.hpp"

namespace crosstown::mixing {
namespace {

/// The analogue prototypes of the Audio EQ Cookbook, with the frequency warped as its bilinear transform
/// does.
double designed_decibels(std::string_view shape, double corner, double gain, double q, double hertz) {
  const std::complex<double> s(
      0, std::tan(std::numbers::pi * hertz / a_second) / std::tan(std::numbers::pi * corner / a_second));
  const double a = std::pow(10, gain / 40);
  const std::complex<double> slope = s * std::sqrt(a) / q;
  const std::map<std::string_view, std::complex<double>> responses{
      {"bell", (s * s + s * a / q + 1.0) / (s * s + s / (a * q) + 1.0)},
      {"low_shelf", a * (s * s + slope + a) / (a * s * s + slope + 1.0)},
      {"high_shelf", a * (a * s * s + slope + 1.0) / (s * s + slope + a)},
      {"low_cut", s * s / (s * s + s / q + 1.0)},
      {"high_cut", 1.0 / (s * s + s / q + 1.0)}};
  return decibels(std::abs(responses.at(shape)));
}

double directly_convolved(Audio input, Audio response, int frame) {
  double sum = 0;
  for (int tap = 0; tap < std::ssize(response) && tap <= frame; ++tap)
    sum += double{response[tap]} * input[frame - tap];
  return sum;
}

/// The seconds from a step until the level has gone 63% of the way to where it ends.
double time_constant(const Take& take, double step, double from, double to) {
  double time = 0;
  while ((peak_level(take, step + time, 0.001) - from) / (to - from) < 1 - std::exp(-1)) time += 0.0005;
  return time;
}

}  // namespace

TEST_CASE("eq: each shape is within 0.1 dB of its design") {
  const std::array probes{30, 80, 150, 300, 600, 1200, 2500, 5000, 10'000, 18'000};
  std::vector<float> chord(std::size_t{8} * a_second);
  for (const int hertz : probes)
    std::ranges::transform(chord, sine(hertz, 8 * a_second, a_second, 0.01), chord.begin(), std::plus{});
  const MixingRoom room(chord);
  struct Design {
    const char* shape;
    double hertz, gain, q;
  };
  for (const Design& band : {Design{"bell", 300, -6, 1},
                             {"bell", 5000, 12, 6},
                             {"low_shelf", 150, 9, 0.707},
                             {"high_shelf", 9000, -15, 1.2},
                             {"low_cut", 80, 0, 0.707},
                             {"high_cut", 2500, 0, 3}}) {
    const Take take = room.through(fmt::format("{{eq: {{shape: {}, hertz: {}, gain: {}, q: {}}}}}",
                                               band.shape, band.hertz, band.gain, band.q));
    for (const int hertz : probes) {
      const double measured = decibels(amplitude_at(stretch(take.right, 1, 1), hertz) / 0.01);
      CHECK_MESSAGE(
          std::abs(measured - designed_decibels(band.shape, band.hertz, band.gain, band.q, hertz)) < 0.1,
          std::string(band.shape), " at ", hertz);
    }
  }
}

TEST_CASE("compress: its curve has the threshold, ratio, knee and makeup that were asked for") {
  const MixingRoom room(stepped_sine(1000, {-40, -30, -24, -20, -16, -12, -8, -3}));
  const auto check_curve = [&](const std::string& keys, const std::vector<double>& wanted) {
    const Take take = room.through(keys);
    for (int step = 0; step < 8; ++step) CHECK(std::abs(peak_level(take, step + 0.8) - wanted[step]) < 0.05);
  };
  check_curve("{compress: {threshold: -20, ratio: 4, knee: 0}}", {-40, -30, -24, -20, -19, -18, -17, -15.75});
  check_curve("{compress: {threshold: -20, ratio: 2, knee: 16, makeup: 3}}",
              {-37, -27, -21.25, -18, -15.25, -13, -11, -8.5});
  // A low note has its peaks far apart.
  const MixingRoom low(stepped_sine(50, {-8}));
  const Take bass = low.through("{compress: {threshold: -20, ratio: 4}}");
  CHECK(peak_level(bass, 2) == doctest::Approx(-17).epsilon(0.02));
  CHECK(distortion_decibels(stretch(bass.left, 2, 1), 50) < -40);
}

TEST_CASE("compress: it attacks and lets go in its times") {
  const MixingRoom room(stepped_sine(3000, {-30, -6, -30, -30}));
  for (const double attack : {0.01, 0.08}) {
    const Take take = room.through(fmt::format(
        "{{compress: {{threshold: -22, ratio: 4, attack: {}, release: {}}}}}", attack, 5 * attack));
    CHECK(std::abs(time_constant(take, 2, -6, -18) - attack) < 0.002);
    CHECK(std::abs(time_constant(take, 4, -42, -30) - 5 * attack) < 0.003);
  }
}

TEST_CASE("compress: it hears the sound before the faders, so no gain after it changes its work") {
  const MixingRoom room(stepped_sine(1000, {-12}));
  const std::string squeeze = "effects: [{compress: {threshold: -24, ratio: 4}}]";
  const auto level = [&](const std::string& keys) { return peak_level(room.render(keys), 1); };
  CHECK(level(fmt::format("mix: {{gain: 4, a: {{gain: -10, {}}}}}", squeeze)) ==
        doctest::Approx(-27).epsilon(0.002));
  CHECK(level(fmt::format("mix: {{gain: 4}}\nbuses: {{band: {{layers: a, gain: -10, {}}}}}", squeeze)) ==
        doctest::Approx(-27).epsilon(0.002));
  const Take later = room.render(
      fmt::format("mix: {{gain: {{follow: danger, from: 4, to: -20}}, {}}}", squeeze), "", danger_at(2, 1));
  CHECK(peak_level(later, 1) == doctest::Approx(-17).epsilon(0.002));
  CHECK(peak_level(later, 4) == doctest::Approx(-41).epsilon(0.002));
}

TEST_CASE("duck: it makes room for a layer, a bus or a parameter, in its times") {
  const MixingRoom room(stepped_sine(3000, {-20}), stepped_sine(200, {-200, -20, -200, -200}));
  const auto ducked = [&](const std::string& by, const std::string& more, const std::string& events = "") {
    room.render(fmt::format("buses: {{other: {{layers: b, {}}}}}\nmix: {{a: {{effects: [{{duck: {{by: {}, "
                            "gain: -9, attack: 0.02, release: 0.3}}}}]}}}}",
                            more, by),
                "--stems stems", events);
    return read_take(room.path("stems/a.wav"));
  };
  for (const Take& take : {ducked("b", ""), ducked("other", "")}) {
    CHECK(peak_level(take, 1) == doctest::Approx(-20).epsilon(0.001));
    CHECK(peak_level(take, 3) == doctest::Approx(-29).epsilon(0.002));
    CHECK(std::abs(time_constant(take, 2, -20, -29) - 0.02) < 0.003);
    CHECK(std::abs(time_constant(take, 4, -29, -20) - 0.3) < 0.005);
  }
  CHECK(peak_level(ducked("b", "mute: true"), 3) == doctest::Approx(-20).epsilon(0.001));
  const Take spoken = ducked("danger", "", danger_at(1, 1) + danger_at(2, 0.5) + danger_at(5, 0));
  CHECK(peak_level(spoken, 1.5) == doctest::Approx(-29).epsilon(0.002));
  CHECK(peak_level(spoken, 4.5) == doctest::Approx(-24.5).epsilon(0.002));
  CHECK(peak_level(spoken, 7.5) == doctest::Approx(-20).epsilon(0.002));
}

TEST_CASE("chorus: its second player is late by the delay, drifts by the depth, and keeps the level") {
  const MixingRoom room;
  const Take still = room.through("{chorus: {wet: 1, depth: 0, delay: 0.01025}}");
  CHECK(largest_difference(stretch(still.left, 1.01025, 1), stretch(stepped_sine(1000, {-20}), 1, 1)) < -80);
  // At its steepest, a swing of 5 ms once a second changes the delay by 3%.
  const Take drifting = room.through("{chorus: {wet: 1, depth: 1, rate: 1}}");
  CHECK(frequency(stretch(drifting.left, 1.24, 0.02)) == doctest::Approx(1030).epsilon(0.001));
  CHECK(frequency(stretch(drifting.left, 1.74, 0.02)) == doctest::Approx(970).epsilon(0.001));
  CHECK(frequency(stretch(drifting.right, 1.49, 0.02)) == doctest::Approx(970).epsilon(0.001));
  const std::vector<float> noise = white_noise(8 * a_second, 0.1, 1);
  const Take thick = MixingRoom(noise).through("{chorus: {}}");
  CHECK(std::abs(decibels(rms(stretch(thick.left, 1, 4)) / rms(noise))) < 0.6);
}

TEST_CASE("convolve: it is within -100 dB of direct convolution, with no delay, and each side has its own") {
  std::vector<float> bursts = white_noise(8 * a_second, 0.1, 1);
  std::fill(bursts.begin() + a_second / 2, bursts.begin() + 4 * a_second + 777, 0.0F);
  const MixingRoom room(bursts);
  const Take dry = room.render("");
  write_wav(room.path("hall.wav"),
            {room_response(3 * a_second, 0.01, 2), room_response(3 * a_second, 0.01, 3)});
  const Take hall = read_take(room.path("hall.wav"));
  const Take wet = room.through("{convolve: hall.wav}");
  double worst = 0;
  for (int frame = 0; frame < 7 * a_second; frame += frame < 600 ? 7 : 3067) {
    worst = std::max({worst, std::abs(wet.left[frame] - directly_convolved(dry.left, hall.left, frame)),
                      std::abs(wet.right[frame] - directly_convolved(dry.right, hall.right, frame))});
  }
  CHECK(decibels(worst / rms(stretch(wet.left, 5, 1))) < -100);
  CHECK(peak(stretch(wet.left, 3.8, 0.2)) == 0);
}

TEST_CASE("convolve: a response of any length is right at the joins of its blocks, on every SIMD target") {
  const std::vector<float> input = white_noise(1 << 14, 0.5, 1);
  for (const int length : {1, 64, 65, 512, 513, 4096, 4097, 9000}) {
    const std::vector<float> response = white_noise(length, 0.5, 2);
    const auto convolved = [&] {
      const dsp::Partitions partitions(response);
      dsp::Convolver convolver(partitions);
      std::vector<float> output(input.size());
      for (std::size_t at = 0; at < input.size(); at += dsp::period_frames)
        convolver.process(&input[at], &output[at]);
      return output;
    };
    const std::vector<float> output = convolved();
    double worst = 0;
    for (int frame = 0; frame < std::ssize(input); frame += 61)
      worst = std::max(worst, std::abs(output[frame] - directly_convolved(input, response, frame)));
    CHECK(decibels(worst / rms(output)) < -110);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      CHECK_MESSAGE((convolved() == output), std::string(hwy::TargetName(target)));
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_CASE("convolve: a room keeps its level at another rate, and a loud one is turned down") {
  const MixingRoom room;
  std::vector<float> click(2000);
  click[441] = 0.5;
  write_wav(room.path("click.wav"), {click}, 44'100);
  const Take late = room.through("{convolve: {file: click.wav, gain: 6.0206}}");
  CHECK(largest_difference(stretch(late.right, 1.01, 1), stretch(stepped_sine(1000, {-20}), 1, 1)) < -80);
  CHECK(peak_level(room.through("{convolve: {file: click.wav, wet: 50%}}"), 1) ==
        doctest::Approx(-22.5).epsilon(0.001));

  const std::vector<float> noise = white_noise(8 * a_second, 0.005, 1);
  const MixingRoom noisy(noise);
  write_wav(noisy.path("loud.wav"), {room_response(a_second, 0.9, 2)});
  const auto gain_of = [&](const char* effect) {
    return decibels(rms(stretch(noisy.through(effect).left, 2, 4)) / rms(noise));
  };
  CHECK(std::abs(gain_of("{convolve: loud.wav}")) < 0.6);
  // One that is dull has all its gain where the music is.
  write_wav(room.path("dull.wav"), {std::vector<float>(4, 1)});
  CHECK(std::abs(peak_level(room.through("{convolve: dull.wav}"), 1) + 20) < 0.5);
  CHECK(gain_of("{convolve: {file: loud.wav, level: recorded}}") == doctest::Approx(29.7).epsilon(0.02));
}

TEST_CASE("effects: every number may jump with a parameter, and a list may change, without a click") {
  const MixingRoom room(stepped_sine(220, {-24}), stepped_sine(330, {-200}));
  std::vector<float> click(100);
  click[55] = 0.9F;
  write_wav(room.path("click.wav"), {click});
  const double smooth = sharpest_corner(stretch(room.render("").left, 1, 5));
  const std::string jumps = danger_at(2, 1) + danger_at(3.01, 0) + danger_at(4, 1) + danger_at(4.02, 0);
  const std::vector<std::pair<std::string, std::string>> others{{"eq", "gain: -9"},
                                                                {"compress", "threshold: -40"},
                                                                {"duck", "by: danger"},
                                                                {"chorus", "depth: 0.1"},
                                                                {"convolve", "file: click.wav"}};
  for (const auto& [name, other] : others) {
    const effects::EffectKind& kind =
        **std::ranges::find(effects::effect_kinds(), name, &effects::EffectKind::name);
    for (const effects::Knob& knob : kind.knobs) {
      const std::string effect =
          fmt::format("{{{}: {{{}: {{follow: danger, from: {}, to: {}}}, {}}}}}", name, knob.key,
                      knob.range.low, std::min(knob.range.high, knob.range.unit == "decibels" ? 6 : 2000.0),
                      other.starts_with(std::string(knob.key) + ":") ? "" : other);
      const Take take = room.through(effect, jumps);
      // A step of a hundredth of the tone would be 12 times as sharp.
      CHECK_MESSAGE(sharpest_corner(stretch(take.left, 1, 5)) < 6 * smooth, effect);
    }
  }
  const Take changing = room.render(
      "mix: {a: {effects: [{eq: {hertz: 220, gain: -9}}, {compress: {threshold: -40}}]}}\n"
      "sections: {one: {bars: 1, next: two}, two: {bars: 1, next: one, mix: {a: {effects: [{chorus: {}}, "
      "{compress: {threshold: -50}}, {eq: {shape: low_cut}}, {convolve: click.wav}]}}}}");
  CHECK(sharpest_corner(stretch(changing.left, 1, 6)) < 1.5 * smooth);
  CHECK(largest_difference(stretch(changing.left, 1.5, 0.4), stretch(changing.left, 5.5, 0.4)) < -90);
}

TEST_CASE("effects: one that joins takes its written place in the chain") {
  const MixingRoom room;
  const Take joined = room.through("{compress: {threshold: -20, ratio: 4, knee: 0}}",
                                   line(2, "set",
                                        "'key':'mix.a.effects','value':[{'eq':{'gain':12}},{'compress':{'"
                                        "threshold':-20,'ratio':4,'knee':0}}]"));
  CHECK(peak_level(joined, 4) == doctest::Approx(-17).epsilon(0.002));
}

TEST_CASE("effects: a wrong one is refused with its cause") {
  const MixingRoom room;
  write_wav(room.path("long.wav"), {std::vector<float>(170'000, 0.5F)}, 8000);
  room.write("text.wav", "not audio");
  for (const auto& [effect, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{convolve: {wet: 1}}", R"(it needs a "file")"},
           {"{convolve: missing.wav}", "missing.wav"},
           {"{convolve: text.wav}", "text.wav"},
           {"{convolve: b.wav}", "it is silent"},
           {"{convolve: long.wav}", "past the limit of 20 s"},
           {"{duck: {gain: -3}}", R"(it needs "by")"},
           {"{duck: dangre}", R"(did you mean "danger")"},
           {"{duck: a}", "cycle: a ducks a"},
           {"{eq: {shape: lowshelf}}", R"(did you mean "low_shelf")"},
           {"{compress: {ratio: 0.5}}", "outside the limit of 1 to 100"}})
    check_has(room.refusal(fmt::format("mix: {{a: {{effects: [{}]}}}}", effect)), cause);
}

}  // namespace crosstown::mixing
