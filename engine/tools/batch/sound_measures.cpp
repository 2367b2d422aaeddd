#include "batch/sound_measures.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/maths.hpp"

namespace crosstown::batch {

void SoundMeasures::hear(std::span<const float> stereo) {
  for (std::size_t sample = 0; sample + 1 < stereo.size(); sample += 2) {
    const double left = stereo[sample];
    const double right = stereo[sample + 1];
    const double left_slope = left - left_;
    const double right_slope = right - right_;
    left_ = left;
    right_ = right;
    slice_.level += left * left + right * right;
    slice_.slope += left_slope * left_slope + right_slope * right_slope;
    if (++filled_.count == slice_length_.count) end_slice();
  }
}

// A rise must top the last few slices, so that the ripple of a low note does not pass for an attack.
void SoundMeasures::end_slice() {
  const Energy slice = std::exchange(slice_, {});
  filled_ = {};
  total_.level += slice.level;
  total_.slope += slice.slope;
  rises_ += std::max(0.0, slice.slope - std::ranges::max(recent_slopes_));
  recent_slopes_[static_cast<std::size_t>(slices_) % recent_slopes_.size()] = slice.slope;
  stretches_.back() += slice.level / static_cast<double>(2 * slice_length_.count * slices_a_stretch);
  if (++slices_ % slices_a_stretch == 0) stretches_.push_back(0);
}

// Every game starts from an empty map and ends in a fade, so neither end tells one piece from another.
std::optional<double> SoundMeasures::dynamic_range() const {
  constexpr std::ptrdiff_t tail = 3;
  constexpr double silent_power = 1e-7;
  const std::ptrdiff_t whole = std::ssize(stretches_) - 1;
  if (whole - tail - whole / 6 < 2) return std::nullopt;
  std::vector<double> powers(stretches_.begin() + whole / 6, stretches_.begin() + whole - tail);
  std::ranges::sort(powers);
  const auto percentile = [&](std::size_t rank) {
    return std::max(silent_power, powers[((powers.size() - 1) * rank + 50) / 100]);
  };
  return maths::gain_to_decibels(percentile(95) / percentile(10)) / 2;
}

void SoundMeasures::fill(Measures& measures) const {
  if (total_.slope == 0) return;
  measures[Measure::brightness] =
      std::sqrt(total_.slope / total_.level) * static_cast<double>(rate_.hertz) / maths::two_pi;
  measures[Measure::percussiveness] = rises_ / total_.slope;
  measures[Measure::dynamic_range] = dynamic_range();
}

}  // namespace crosstown::batch
