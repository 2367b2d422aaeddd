// Stereo buffers, a channel at a time. Every `frames` here is a multiple of 16.
#pragma once

#include <cstdint>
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
void add(const float* source, float* onto, int frames, float gain);
void add(Stereo source, Stereo onto, int frames, float gain = 1);
/// Each frame of `source` times its own gain.
void apply_gains(Stereo source, const float* gains, Stereo target, int frames);
float peak_of(Stereo source, int frames);
/// The sum of their products, in one order on every CPU.
float dot(const float* a, const float* b, int frames);

// These two take any number of frames.
void interleave(Stereo source, int frames, float* target);
/// Rounds to integers of so many bits, where 1 is full scale, clamping what is past it. Ties go to even.
void quantise(const float* source, int count, int bits, std::int32_t* target);

}  // namespace crosstown::dsp
