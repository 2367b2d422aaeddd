// A bus for voices of both strides. A part that no voice uses costs nothing. Real-time safe once it is built.
//
//   bus.begin(frames);
//   ... add voices to bus.part(stride) ...
//   if (const auto audio = bus.merged()) ...
#pragma once

#include <array>
#include <optional>

#include "core/time.hpp"
#include "dsp/bus.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

class TwoRateBus {
 public:
  /// Room for the upsampler to look ahead, rounded up to keep the buffers aligned.
  static constexpr Frames latency{32};

  explicit TwoRateBus(int max_frames) : parts_{RateBuffer(max_frames, 1), RateBuffer(max_frames, 2)} {}

  void begin(int frames);
  Stereo part(Stride stride) { return parts_[static_cast<int>(stride) - 1].open(frames_); }
  void add(TwoRateBus& other);
  /// Both parts at the full rate, `latency` late. Empty for silence. Call it once after every `begin`, or
  /// never.
  std::optional<Stereo> merged();

 private:
  /// The frames that each part keeps from before: the latency for one, and the filter's reach for the other.
  static constexpr int kept = latency.count;

  struct RateBuffer {
    RateBuffer(int max_frames, int frames_apart)
        : buffer(kept + max_frames / frames_apart), stride(frames_apart) {}

    Stereo open(int frames);

    StereoBuffer buffer;
    int stride;
    bool is_open = false;
    /// Where the frames to keep lie, if there was any sound.
    std::optional<int> tail;
  };

  std::array<RateBuffer, 2> parts_;
  int frames_ = 0;
};

}  // namespace crosstown::dsp
