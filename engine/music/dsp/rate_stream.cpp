#include "dsp/rate_stream.hpp"

#include <algorithm>

#include "dsp/sinc.hpp"

namespace crosstown::dsp {

// The filter passes 41% of the lower rate, and stops what is over half of it.
RateStream::RateStream(SampleRate from, SampleRate to)
    : from_(from),
      to_(to),
      reach_(static_cast<int>(32 * from.hertz / std::min(from.hertz, to.hertz))),
      input_(2 * (input_before(most_frames) + std::int64_t{2} * reach_ + 4)),
      first_(-reach_) {
  const double cutoff =
      0.455 * static_cast<double>(std::min(from.hertz, to.hertz)) / static_cast<double>(from.hertz);
  for (int phase = 0; phase <= phases; ++phase) {
    for (int tap = 1 - reach_; tap <= reach_; ++tap)
      taps_.push_back(static_cast<float>(windowed_sinc(tap - phase / double{phases}, cutoff, reach_)));
  }
}

std::span<float> RateStream::room_for(Frames frames) {
  const std::int64_t oldest = std::min(end_, input_before(given_) - reach_);
  if (oldest > first_)
    std::copy(input_.begin() + 2 * (oldest - first_), input_.begin() + 2 * (end_ - first_), input_.begin());
  first_ = oldest;
  const std::int64_t start = end_;
  end_ = std::max(end_, input_before(given_ + frames) + reach_ + 1);
  return std::span(input_).subspan(2 * (start - first_), 2 * (end_ - start));
}

void RateStream::convert(std::span<float> block) {
  const std::ptrdiff_t row = std::ptrdiff_t{2} * reach_;
  for (std::size_t at = 0; at < block.size(); at += 2, given_ += Frames{1}) {
    const std::int64_t place = given_.count * from_.hertz % to_.hertz * phases;
    const float blend = static_cast<float>(place % to_.hertz) / static_cast<float>(to_.hertz);
    const float* const taps = &taps_[place / to_.hertz * row];
    const float* const input = &input_[2 * (input_before(given_) + 1 - reach_ - first_)];
    float left = 0;
    float right = 0;
    for (std::ptrdiff_t tap = 0; tap < row; ++tap) {
      const float weight = taps[tap] + blend * (taps[tap + row] - taps[tap]);
      left += weight * input[2 * tap];
      right += weight * input[2 * tap + 1];
    }
    block[at] = left;
    block[at + 1] = right;
  }
}

}  // namespace crosstown::dsp
