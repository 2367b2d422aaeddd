// Brings the music to the sample rate of the game's device, which may change as it plays.
#pragma once

#include "bindings/swappable.hpp"
#include "crosstown/moment.hpp"
#include "dsp/rate_stream.hpp"
#include "runtime/live_runtime.hpp"

namespace crosstown::bindings {

class DeviceOutput {
 public:
  /// One of the runtime's ways to render.
  using Fill = void (runtime::LiveRuntime::*)(std::span<float>, runtime::LiveRuntime::BusBlocks);

  /// A rate that no device has is an Error, here and in `set_rate`.
  DeviceOutput(int hertz, std::size_t buses);

  /// The one that the music is made at.
  SampleRate own_rate() const { return own_rate_; }
  /// Any thread but the audio thread. The next block has the new rate.
  void set_rate(int hertz);
  std::int64_t on_device(Frames frames) const { return frames.count * hertz_ / own_rate_.hertz; }
  Listener in_device_frames(Listener listener, bool is_ahead) const;

  /// As real-time safe as `fill` is.
  void render(runtime::LiveRuntime& live, Fill fill, float* samples, float* const* buses, int frames);

 private:
  SampleRate own_rate_;
  std::atomic<std::int64_t> hertz_;
  Swappable<const dsp::RateFilter> filter_;
  /// Those of the buses, and then that of the main block.
  std::vector<dsp::RateStream> streams_;
  std::vector<float*> bus_inputs_;
  /// Until then, the runtime renders straight into the game's blocks.
  bool has_converted_ = false;
  /// Of the block that is being rendered.
  int block_frames_ = 0;
  int block_done_ = 0;
};

}  // namespace crosstown::bindings
