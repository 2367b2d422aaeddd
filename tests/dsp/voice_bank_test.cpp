#include <hwy/targets.h>

#include "dsp/modulation.hpp"
#include "dsp/quick_maths.hpp"
#include "dsp/voice_bank.hpp"
#include "support/mixing.hpp"

namespace crosstown::dsp {
namespace {

constexpr int tile_frames = periods_per_tile * period_frames;

/// Filters `input` in one lane, after so many others that are silent at the outlet.
std::vector<float> through_bank(Audio input, const BandDesign& design, int others,
                                int periods = periods_per_tile) {
  const auto bank = std::make_unique<VoiceBank>();
  std::vector<StageState> states(others + 1);
  std::vector<float> output(input.size());
  std::vector<float> unheard(input.size());
  for (std::size_t at = 0; at < input.size(); at += std::size_t{period_frames} * periods) {
    for (int voice = 0; voice <= others; ++voice) {
      VoiceBank::Lane& lane =
          bank->add_lane() = {.periods = {0, periods}, .stages = 1, .states = {&states[voice]}};
      lane.left.fill(voice == others ? 1 : 0);
      std::copy_n(&input[at], periods * period_frames, bank->samples(0));
      for (int period = 0; period < periods; ++period)
        bank->tune(0, period, tuning_of(voice == others ? design : BandDesign{Response::notch}, 0, {}));
    }
    bank->mix(periods, {{&output[at], &unheard[at]}});
  }
  return output;
}

}  // namespace

TEST_CASE(
    "voice bank: a lane is within -100 dB of a filter in doubles, from the lowest cutoff to the highest") {
  const std::vector<float> noise = mixing::white_noise(32 * tile_frames, 0.5, 1);
  for (const Response response :
       {Response::low_pass, Response::high_pass, Response::band_pass, Response::high_shelf}) {
    for (const float hertz : {19.0F, 440.0F, 19'800.0F}) {
      const BandDesign design{response, 2, hertz, 4, -9};
      std::vector<float> exact = noise;
      Band band;
      band.tune(design, {});
      band.process({exact.data(), exact.data()}, static_cast<int>(exact.size()));
      CHECK_MESSAGE(largest_difference(through_bank(noise, design, 0), exact) < decibels(peak(exact)) - 100,
                    hertz);
    }
  }
}

TEST_CASE("voice bank: a voice has the same bits in any lane, in any tile, and on every SIMD target") {
  const std::vector<float> noise = mixing::white_noise(4 * tile_frames, 0.5, 1);
  const BandDesign design{Response::low_pass, 2, 900, 3};
  const std::vector<float> alone = through_bank(noise, design, 0);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const int others : {0, 3, 6, 15})
      CHECK_MESSAGE((through_bank(noise, design, others, others == 6 ? 1 : 16) == alone),
                    std::string(hwy::TargetName(target)));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("quick maths: each is as near as it says") {
  std::array<double, 5> worst{};
  const auto note = [&](std::size_t which, double error) {
    worst[which] = std::max(worst[which], std::abs(error));
  };
  for (int step = -999; step < 1000; ++step) {
    const double x = step / 1000.0;
    note(0, quick_exp2(40 * x) / std::exp2(40 * x) - 1);
    note(1, quick_log2(std::exp2(40 * x)) - 40 * x);
    note(2,
         step == 0 ? 0 : quick_tan(0.49 * std::numbers::pi * x) / std::tan(0.49 * std::numbers::pi * x) - 1);
    note(3, quick_sin(std::numbers::pi * x) - std::sin(std::numbers::pi * x));
    PerPeriod powers{static_cast<float>(40 * x)};
    const double wanted = std::exp2(double{powers[0]});
    raise_two(powers, 1);
    note(4, powers[0] / wanted - 1);
  }
  CHECK(worst[0] < 1e-8);
  CHECK(worst[1] < 1e-7);
  CHECK(worst[2] < 1e-6);
  CHECK(worst[3] < 1e-7);
  CHECK(worst[4] < 2e-7);
}

}  // namespace crosstown::dsp
