#include "dsp/partials.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/maths.hpp"

namespace crosstown::dsp {
namespace {

/// A decaying sine from its last two values: three operations a frame, and no call to sin.
class Resonator {
 public:
  Resonator(const Partial& partial, SampleRate rate) {
    const double angle = maths::two_pi * partial.hertz / static_cast<double>(rate.hertz);
    const double phase = maths::two_pi * partial.phase_turns;
    const auto decay_frames = static_cast<double>(rate.frames(partial.decay).count);
    const double radius = decay_frames > 0 ? maths::decibels_to_gain(-60 / decay_frames) : 1;
    pull_ = 2 * radius * maths::cos(angle);
    damping_ = radius * radius;
    now_ = partial.gain * maths::sin(phase);
    before_ = partial.gain * maths::sin(phase - angle) / radius;
  }

  double next() {
    const double value = now_;
    now_ = pull_ * now_ - damping_ * before_;
    before_ = value;
    return value;
  }

  bool has_died() const { return std::abs(now_) + std::abs(before_) < 1e-10; }

 private:
  double pull_;
  double damping_;
  double now_;
  double before_;
};

// Each resonator waits on its own last value, so several run side by side. They are still summed in order.
template <std::size_t... index>
void add_ringing(Resonator* first, std::span<double> sums, std::index_sequence<index...> /*unused*/) {
  std::array<Resonator, sizeof...(index)> together{first[index]...};
  for (double& sum : sums) sum = (sum + ... + together[index].next());
  std::ranges::copy(together, first);
}

/// Returns those that are left over.
template <std::size_t at_once>
std::span<Resonator> add_in_groups(std::span<Resonator> ringing, std::span<double> sums) {
  for (; ringing.size() >= at_once; ringing = ringing.subspan(at_once))
    add_ringing(ringing.data(), sums, std::make_index_sequence<at_once>());
  return ringing;
}

}  // namespace

std::vector<float> sum_partials(std::span<const Partial> partials, Frames length, SampleRate rate) {
  constexpr std::size_t frames_between_sweeps = 256;
  std::vector<Resonator> ringing;
  for (const Partial& partial : partials) {
    if (partial.hertz < highest_partial * static_cast<double>(rate.hertz))
      ringing.emplace_back(partial, rate);
  }
  std::vector<float> waveform(length.count);
  for (std::size_t start = 0; start < waveform.size(); start += frames_between_sweeps) {
    std::erase_if(ringing, [](const Resonator& one) { return one.has_died(); });
    std::array<double, frames_between_sweeps> sums{};
    add_in_groups<1>(add_in_groups<2>(add_in_groups<3>(add_in_groups<6>(ringing, sums), sums), sums), sums);
    for (std::size_t frame = start; frame < std::min(waveform.size(), start + sums.size()); ++frame)
      waveform[frame] = static_cast<float>(sums[frame - start]);
  }
  return waveform;
}

}  // namespace crosstown::dsp
