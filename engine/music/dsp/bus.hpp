// Stereo buffers, a channel at a time. Every `frames` here is a multiple of 16.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace crosstown::dsp {

struct Stereo {
  float* left;
  float* right;

  Stereo operator+(std::int64_t frames) const { return {left + frames, right + frames}; }
};

class StereoBuffer {
 public:
  explicit StereoBuffer(std::int64_t frames)
      : stride_((frames + line_frames - 1) / line_frames * line_frames),
        samples_(2 * stride_ + line_frames) {}

  /// Both sides start on a cache line, so that no vector straddles two.
  Stereo bus() {
    const auto address = reinterpret_cast<std::uintptr_t>(samples_.data());
    float* const left = samples_.data() + (line_frames - address / sizeof(float) % line_frames);
    return {left, left + stride_};
  }

 private:
  static constexpr std::int64_t line_frames = 16;

  std::int64_t stride_;
  std::vector<float> samples_;
};

void clear(Stereo bus, int frames);
void copy(Stereo source, Stereo target, int frames);
void add(const float* source, float* onto, int frames, float gain);
void add(Stereo source, Stereo onto, int frames, float gain = 1);
/// Each frame of `source` times its own gain.
void apply_gains(Stereo source, const float* gains, Stereo target, int frames);
/// Over one control period, by a gain that moves in a straight line.
void apply_ramp(Stereo audio, float from, float to);
/// The same for a share of the way from `other` to `audio`.
void blend_from(Stereo other, Stereo audio, float from, float to);
float peak_of(const float* source, int frames);
float peak_of(Stereo source, int frames);
/// The sum of their products, in one order on every CPU.
float dot(const float* a, const float* b, int frames);

/// `taps` are the middle one and those to one side, and `source` reaches that far past both ends. The length
/// is a multiple of 64.
void filter_symmetrically(const float* source, std::span<const float> taps, std::span<float> target);

// These two take any number of frames.
void interleave(Stereo source, int frames, float* target);
/// Rounds to integers of so many bits, where 1 is full scale, clamping what is past it. Ties go to even.
void quantise(const float* source, int count, int bits, std::int32_t* target);

/// Adds up what is sent to it within a block, and costs nothing if that is nothing.
class SummingBus {
 public:
  explicit SummingBus(int max_frames) : buffer_(max_frames) {}

  /// For adding to.
  Stereo open(int frames) {
    if (!std::exchange(is_open_, true)) clear(buffer_.bus(), frames);
    return buffer_.bus();
  }
  std::optional<Stereo> sum() { return is_open_ ? std::optional(buffer_.bus()) : std::nullopt; }
  /// Ends the block.
  void close() { is_open_ = false; }

 private:
  StereoBuffer buffer_;
  bool is_open_ = false;
};

}  // namespace crosstown::dsp
