// A stereo filter that fades into the signal as it closes, and costs nothing while it is open.
#pragma once

#include <utility>

#include "dsp/bus.hpp"
#include "dsp/filter.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

class FadingFilter {
 public:
  using Output = double Filter::Outputs::*;

  struct Setting {
    double hertz;
    /// 0 leaves the audio exactly as it is.
    double depth;
  };

  FadingFilter(Output output, SampleRate rate)
      : output_(output), rate_(rate), left_(1000, rate), right_(left_) {}

  /// One period, in place, ending at this setting.
  void process(Stereo audio, Setting setting) {
    const Setting from = std::exchange(setting_, setting);
    if (from.depth == 0 && setting.depth == 0) return;
    if (from.depth == 0) left_ = right_ = Filter(setting.hertz, rate_);
    if (from.hertz != setting.hertz) {
      left_.tune(setting.hertz, rate_);
      right_.tune(setting.hertz, rate_);
    }
    for (int i = 0; i < period_frames; ++i) {
      const double depth = maths::blend(from.depth, setting.depth, i / double{period_frames});
      audio.left[i] =
          static_cast<float>(maths::blend(audio.left[i], left_.process(audio.left[i]).*output_, depth));
      audio.right[i] =
          static_cast<float>(maths::blend(audio.right[i], right_.process(audio.right[i]).*output_, depth));
    }
    left_.forget_if_silent();
    right_.forget_if_silent();
  }

 private:
  Output output_;
  SampleRate rate_;
  Filter left_;
  Filter right_;
  Setting setting_{};
};

}  // namespace crosstown::dsp
