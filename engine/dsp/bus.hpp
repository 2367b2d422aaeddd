// Stereo buffers, a channel at a time. Every `frames` here is a whole number of control periods.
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
  explicit StereoBuffer(std::int64_t frames) : left_(frames), right_(frames) {}

  Stereo bus() { return {left_.data(), right_.data()}; }

 private:
  std::vector<float> left_;
  std::vector<float> right_;
};

void clear(Stereo bus, int frames);
void add(const float* source, float* onto, int frames, float gain);
void add(Stereo source, Stereo onto, int frames, float gain = 1);
/// Each frame of `source` times its own gain.
void apply_gains(Stereo source, const float* gains, Stereo target, int frames);
float peak_of(Stereo source, int frames);

}  // namespace crosstown::dsp
