#include "dsp/rate_stream.hpp"

#include <algorithm>
#include <utility>

#include "dsp/sinc.hpp"

namespace crosstown::dsp {

namespace {

int reach_between(SampleRate from, SampleRate to) {
  return static_cast<int>(32 * from.hertz / std::min(from.hertz, to.hertz));
}

}  // namespace

// It passes 41% of the lower rate, and stops what is over half of it.
RateFilter::RateFilter(SampleRate from, SampleRate its_rate)
    : rate(its_rate), reach(reach_between(from, rate)) {
  const double cutoff =
      0.455 * static_cast<double>(std::min(from.hertz, rate.hertz)) / static_cast<double>(from.hertz);
  for (int phase = 0; phase <= phases && from.hertz != rate.hertz; ++phase) {
    for (int tap = 1 - reach; tap <= reach; ++tap)
      taps.push_back(static_cast<float>(windowed_sinc(tap - phase / double{phases}, cutoff, reach)));
  }
}

RateStream::RateStream(SampleRate from)
    : from_(from),
      history_(reach_between(from, RateFilter::lowest_rate)),
      input_(2 * (converted(most_frames, RateFilter::lowest_rate, from).count + 2 * history_ + 4)),
      first_(-history_) {}

void RateStream::remember(std::span<const float> input) {
  const std::span<float> kept = std::span(input_).first(2 * history_);
  const std::size_t count = std::min(kept.size(), input.size());
  if (count == 0) return;
  std::ranges::copy(kept.subspan(count), kept.begin());
  std::ranges::copy(input.last(count), kept.last(count).begin());
}

std::span<float> RateStream::room_for(Frames frames, const RateFilter& filter) {
  if (filter.rate.hertz != to_.hertz) {
    origin_ = input_before(std::exchange(given_, {}));
    to_ = filter.rate;
  }
  const std::int64_t oldest = input_before(given_) - history_;
  if (oldest > first_)
    std::copy(input_.begin() + 2 * (oldest - first_), input_.begin() + 2 * (end_ - first_), input_.begin());
  first_ = oldest;
  const std::int64_t start = end_;
  end_ = std::max(end_, input_before(given_ + frames) + filter.reach + 1);
  return std::span(input_).subspan(2 * (start - first_), 2 * (end_ - start));
}

void RateStream::convert(std::span<float> block, const RateFilter& filter) {
  if (filter.taps.empty()) {
    std::copy_n(&input_[2 * (input_before(given_) - first_)], block.size(), block.begin());
    return pass({std::ssize(block) / 2});
  }
  const std::ptrdiff_t row = std::ptrdiff_t{2} * filter.reach;
  for (std::size_t at = 0; at < block.size(); at += 2, given_ += Frames{1}) {
    const std::int64_t place = given_.count * from_.hertz % to_.hertz * RateFilter::phases;
    const float blend = static_cast<float>(place % to_.hertz) / static_cast<float>(to_.hertz);
    const float* const taps = &filter.taps[place / to_.hertz * row];
    const float* const input = &input_[2 * (input_before(given_) + 1 - filter.reach - first_)];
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
