#include "dsp/band.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dsp/quick_maths.hpp"

namespace crosstown::dsp {

// A single pole is a double one, of which a zero cancels half.
StageTuning tuning_of(const BandDesign& design, int stage, SampleRate rate) {
  const double angle = angle_of(design.hertz, 1 / static_cast<double>(rate.hertz));
  if (design.poles == 1 && design.response == Response::low_pass) return {angle, 2, {0, 1, 1}};
  if (design.poles == 1 && design.response == Response::high_pass) return {angle, 2, {1, -1, -1}};
  if (design.poles == 1) return {angle, 2, {-1, 2, 2}};
  const double damping = stage == 0 ? 1 / static_cast<double>(design.resonance) : std::numbers::sqrt2;
  if (design.response == Response::low_pass) return {angle, damping, {0, 0, 1}};
  const double fourth_root = quick_exp2(design.decibels * octaves_a_decibel / 4);
  const double root = fourth_root * fourth_root;
  const double gain = root * root;
  switch (design.response) {
    case Response::high_pass: return {angle, damping, {1, -damping, -1}};
    case Response::band_pass: return {angle, damping, {0, damping, 0}};
    case Response::notch: return {angle, damping, {1, -damping, 0}};
    case Response::all_pass: return {angle, damping, {1, -2 * damping, 0}};
    case Response::bell: return {angle, damping / root, {1, (gain - 1) * damping / root, 0}};
    case Response::low_shelf: return {angle, damping, {1, (root - 1) * damping, gain - 1}, 1 / fourth_root};
    case Response::high_shelf:
      return {angle, damping, {gain, (root - gain) * damping, 1 - gain}, fourth_root};
    default: return {};
  }
}

// The state moves on by two frames at once, so that a frame need not wait for the one before it.
void Band::tune(const BandDesign& design, SampleRate rate) {
  if (std::exchange(design_, design) == design) return;
  if (design.is_flat()) band_ = low_ = {};
  const StageTuning tuning = tuning_of(design, 0, rate);
  const double warp = quick_tan(tuning.angle) * tuning.stretch;
  const double kept = 1 / (1 + warp * (warp + tuning.damping));
  const double once = warp * kept;
  for (std::size_t unit = 0; unit < to_band_.size(); ++unit) {
    Weights given{};
    given[unit] = 1;
    const auto step = [&](double input) {
      const double band = kept * given[0] + once * (input - given[1]);
      const double low = given[1] + warp * band;
      given[0] = 2 * band - given[0];
      given[1] = 2 * low - given[1];
      return tuning.mix[0] * input + tuning.mix[1] * band + tuning.mix[2] * low;
    };
    to_first_[unit] = step(given[2]);
    to_second_[unit] = step(given[3]);
    to_band_[unit] = given[0];
    to_low_[unit] = given[1];
  }
}

void Band::process(Stereo audio, int frames) {
  // Highway has no doubles for WebAssembly, so this is the compilers' own vector.
  using Sides [[gnu::vector_size(16)]] = double;
  if (design_.is_flat()) return;
  Sides band{band_[0], band_[1]};
  Sides low{low_[0], low_[1]};
  for (int at = 0; at < frames; at += 2) {
    const Sides one{audio.left[at], audio.right[at]};
    const Sides two{audio.left[at + 1], audio.right[at + 1]};
    const auto weighed = [&](const Weights& by) {
      return (by[0] * band + (by[2] * one + by[3] * two)) + by[1] * low;
    };
    const Sides first = (to_first_[0] * band + to_first_[2] * one) + to_first_[1] * low;
    const Sides second = weighed(to_second_);
    const Sides next_band = weighed(to_band_);
    low = weighed(to_low_);
    band = next_band;
    audio.left[at] = static_cast<float>(first[0]);
    audio.right[at] = static_cast<float>(first[1]);
    audio.left[at + 1] = static_cast<float>(second[0]);
    audio.right[at + 1] = static_cast<float>(second[1]);
  }
  // A dying state would otherwise turn into denormals, which are slow.
  const auto unless_faint = [](double state) { return std::abs(state) < 1e-15 ? 0 : state; };
  band_ = {unless_faint(band[0]), unless_faint(band[1])};
  low_ = {unless_faint(low[0]), unless_faint(low[1])};
}

}  // namespace crosstown::dsp
