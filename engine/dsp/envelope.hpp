// Fades a voice in and out along S-curves, which leave no corner to click on.
#pragma once

#include <limits>
#include <optional>

#include "core/maths.hpp"
#include "core/time.hpp"

namespace crosstown::dsp {

/// Times are the voice's age.
class Envelope {
 public:
  Envelope(Frames fade_in, std::optional<Frames> hold, Frames fade_out) : fade_in_(fade_in) {
    if (hold) release(*hold, fade_out);
  }

  /// Ignored if the voice would be silent by then anyway.
  void release(Frames age, Frames fade) {
    if (age + fade >= end_) return;
    fading_from_ = falling(age);
    fade_start_ = age;
    end_ = age + fade;
  }

  float at(Frames age) const { return rising(age) * falling(age); }
  bool has_ended(Frames age) const { return age >= end_; }

 private:
  static constexpr Frames never{std::numeric_limits<std::int64_t>::max()};

  static float curve(Frames part, Frames whole) {
    return static_cast<float>(maths::ease(ratio(part, whole)));
  }

  float rising(Frames age) const { return age >= fade_in_ ? 1 : curve(age, fade_in_); }
  float falling(Frames age) const {
    if (age >= end_) return 0;
    return age <= fade_start_ ? fading_from_ : fading_from_ * curve(end_ - age, end_ - fade_start_);
  }

  Frames fade_in_;
  Frames fade_start_ = never;
  Frames end_ = never;
  float fading_from_ = 1;
};

}  // namespace crosstown::dsp
