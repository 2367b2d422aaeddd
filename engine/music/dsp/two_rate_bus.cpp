#include "dsp/two_rate_bus.hpp"

#include <algorithm>
#include <utility>

#include "dsp/resampler.hpp"

namespace crosstown::dsp {

Stereo TwoRateBus::RateBuffer::open(int frames) {
  const Stereo start = buffer.bus();
  if (!std::exchange(is_open, true)) {
    if (!tail) clear(start, kept);
    if (tail) {
      for (float* channel : {start.left, start.right}) std::copy_n(channel + *tail, kept, channel);
    }
    clear(start + kept, frames / stride);
  }
  return start + kept;
}

void TwoRateBus::begin(int frames) {
  frames_ = frames;
  for (RateBuffer& part : parts_) part.is_open = false;
}

void TwoRateBus::add(TwoRateBus& other) {
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    RateBuffer& source = other.parts_[index];
    if (source.is_open) dsp::add(source.open(frames_), parts_[index].open(frames_), frames_ / source.stride);
  }
}

std::optional<Stereo> TwoRateBus::merged() {
  for (RateBuffer& part : parts_) {
    const bool has_sound = part.is_open;
    if (part.tail) part.open(frames_);
    part.tail = has_sound ? std::optional(frames_ / part.stride) : std::nullopt;
  }
  auto& [full, half] = parts_;
  if (!full.is_open && !half.is_open) return std::nullopt;
  const Stereo audio = full.open(frames_) + -kept;
  if (half.is_open) {
    const Stereo sparse = half.open(frames_) + -kept / 2;
    add_upsampled(sparse.left, audio.left, frames_);
    add_upsampled(sparse.right, audio.right, frames_);
  }
  return audio;
}

}  // namespace crosstown::dsp
