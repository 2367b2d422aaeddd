#include "dsp/band.hpp"

#include <cmath>
#include <utility>

#include "core/maths.hpp"

namespace crosstown::dsp {

namespace {

/// A dying state would otherwise turn into denormals, which are slow.
double unless_faint(double state) { return std::abs(state) < 1e-20 ? 0 : state; }

}  // namespace

void Band::tune(const BandDesign& design, SampleRate rate) {
  if (std::exchange(design_, design) == design) return;
  if (design.is_flat()) {
    stages_ = {};
    return;
  }
  const double angle =
      std::numbers::pi * std::min(0.49, static_cast<double>(design.hertz) / static_cast<double>(rate.hertz));
  const double root = design.response >= Response::bell ? maths::decibels_to_gain(design.decibels / 2) : 1;
  const double gain = root * root;
  warp_ = maths::sin(angle) / maths::cos(angle);
  damping_ = 1 / static_cast<double>(design.resonance);
  switch (design.response) {
    case Response::none:
    case Response::low_pass: mix_ = {0, 0, 1}; break;
    case Response::high_pass: mix_ = {1, -1, -1}; break;
    case Response::band_pass: mix_ = {0, 1, 0}; break;
    case Response::notch: mix_ = {1, -1, 0}; break;
    case Response::all_pass:
      mix_ = design.poles == 1 ? std::array{-1.0, 0.0, 2.0} : std::array{1.0, -2.0, 0.0};
      break;
    case Response::bell:
      damping_ /= root;
      mix_ = {1, gain - 1, 0};
      break;
    case Response::low_shelf:
      warp_ /= std::sqrt(root);
      mix_ = {1, root - 1, gain - 1};
      break;
    case Response::high_shelf:
      warp_ *= std::sqrt(root);
      mix_ = {gain, root - gain, 1 - gain};
      break;
  }
}

// Only the first stage rings, or a steep filter would ring several times as loud.
void Band::process(std::span<float> audio) {
  if (design_.is_flat()) return;
  if (design_.poles == 1) return run_one_pole(audio);
  for (int stage = 0; stage < design_.poles / 2; ++stage)
    run_two_poles(audio, stage == 0 ? damping_ : std::numbers::sqrt2, stages_[stage]);
}

void Band::run_one_pole(std::span<float> audio) {
  const double step = warp_ / (1 + warp_);
  double state = stages_[0].low;
  for (float& value : audio) {
    const double rise = (value - state) * step;
    const double low = state + rise;
    state = low + rise;
    value = static_cast<float>(mix_[0] * value + mix_[2] * low);
  }
  stages_[0].low = unless_faint(state);
}

// The state moves on by two frames at once, so that a frame need not wait for the one before it.
void Band::run_two_poles(std::span<float> audio, double damping, State& state) const {
  const double kept = 1 / (1 + warp_ * (warp_ + damping));
  const double once = warp_ * kept;
  const double twice = warp_ * once;
  const auto outputs = [&](State now, double input) {
    return State{kept * now.band + once * (input - now.low),
                 now.low + once * now.band + twice * (input - now.low)};
  };
  const auto next = [&](State now, double input) {
    const State out = outputs(now, input);
    return State{2 * out.band - now.band, 2 * out.low - now.low};
  };
  const auto heard = [&](State now, double input) {
    const State out = outputs(now, input);
    return mix_[0] * input + mix_[1] * damping * out.band + mix_[2] * out.low;
  };
  // What a unit of each of the two states and of the two inputs leads to.
  const std::array<State, 4> first{next({1, 0}, 0), next({0, 1}, 0), next({}, 1), State{}};
  const std::array<State, 4> moved{next(first[0], 0), next(first[1], 0), next(first[2], 0), first[2]};
  const std::array<double, 3> early{heard({1, 0}, 0), heard({0, 1}, 0), heard({}, 1)};
  const std::array<double, 4> late{heard(first[0], 0), heard(first[1], 0), heard(first[2], 0), early[2]};
  State now = state;
  for (std::size_t index = 0; index + 1 < audio.size(); index += 2) {
    const double one = audio[index];
    const double two = audio[index + 1];
    audio[index] = static_cast<float>(early[0] * now.band + early[1] * now.low + early[2] * one);
    audio[index + 1] =
        static_cast<float>(late[0] * now.band + late[1] * now.low + (late[2] * one + late[3] * two));
    now = {moved[0].band * now.band + (moved[1].band * now.low + (moved[2].band * one + moved[3].band * two)),
           moved[0].low * now.band + (moved[1].low * now.low + (moved[2].low * one + moved[3].low * two))};
  }
  if (audio.size() % 2 == 1)
    now = next(now, std::exchange(audio.back(), static_cast<float>(heard(now, audio.back()))));
  state = {unless_faint(now.band), unless_faint(now.low)};
}

}  // namespace crosstown::dsp
