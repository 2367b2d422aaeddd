// Measures the timbre and the dynamic range of the mix, at a few operations a sample.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "batch/measures.hpp"

namespace crosstown::batch {

class SoundMeasures {
 public:
  explicit SoundMeasures(SampleRate rate) : rate_(rate), slice_length_(rate.frames(slice_time)) {}

  /// How the audio is cut into blocks changes no result.
  void hear(std::span<const float> stereo);
  void fill(Measures& measures) const;

 private:
  static constexpr Micros slice_time = seconds(0.02);
  static constexpr int slices_a_stretch = 150;

  /// Sums of squares. The slope from sample to sample weights each partial by its frequency.
  struct Energy {
    double level = 0;
    double slope = 0;
  };

  void end_slice();
  std::optional<double> dynamic_range() const;

  SampleRate rate_;
  Frames slice_length_;
  Frames filled_;
  double left_ = 0;
  double right_ = 0;
  Energy slice_;
  Energy total_;
  std::array<double, 4> recent_slopes_{};
  double rises_ = 0;
  std::int64_t slices_ = 0;
  /// The mean power of each three seconds, of which the last is unfinished.
  std::vector<double> stretches_{0.0};
};

}  // namespace crosstown::batch
