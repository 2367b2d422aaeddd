// Fades a voice in and out along S-curves, which leave no corner to click on.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "core/maths.hpp"
#include "dsp/modulation.hpp"

namespace crosstown::dsp {

/// Times are the voice's age.
class Envelope {
 public:
  Envelope(Frames fade_in, std::optional<Frames> hold, Frames fade_out)
      : head_start_{fade_in == Frames{} ? 1 : 0}, rise_per_frame_(per_frame(fade_in)) {
    if (hold) release(*hold, fade_out);
  }

  /// Ignored if the voice would be silent by then anyway.
  void release(Frames age, Frames fade) {
    if (age + fade >= end_) return;
    level_ *= maths::ease(std::min(1.0F, static_cast<float>((end_ - age).count) * fall_per_frame_));
    fall_per_frame_ = per_frame(fade);
    end_ = age + fade;
  }

  Modulation::Fade rise(Frames age) const { return {capped(age + head_start_), rise_per_frame_}; }
  Modulation::Fade fall(Frames age) const { return {capped(end_ - age), fall_per_frame_}; }
  /// Less than 1 once a fade has cut into another.
  float level() const { return level_; }
  Frames end() const { return end_; }

 private:
  static constexpr std::int64_t longest_fade = 1 << 29;

  static std::int32_t capped(Frames frames) {
    return static_cast<std::int32_t>(std::min(frames.count, 2 * longest_fade));
  }
  static float per_frame(Frames fade) {
    return 1 / static_cast<float>(std::clamp<std::int64_t>(fade.count, 1, longest_fade));
  }

  /// Puts a voice with no fade at full level on its first frame.
  Frames head_start_;
  Frames end_{std::numeric_limits<std::int64_t>::max()};
  float rise_per_frame_;
  float fall_per_frame_ = 1;
  float level_ = 1;
};

}  // namespace crosstown::dsp
