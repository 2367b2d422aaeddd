#include "effects/effect.hpp"

namespace crosstown::effects {

namespace {

struct Width final : RampedEffect {
  explicit Width(const Site& /*site*/) : RampedEffect(1) {}

  void process(Stereo audio, int frames) override {
    for_each_ramp(frames, [&](const Ramp& amount) {
      const Stereo part = audio + amount.start;
      for (int i = 0; !amount.stays_at(1) && i < amount.frames; ++i) {
        const float more_side = (part.left[i] - part.right[i]) / 2 * (amount[i] - 1);
        part.left[i] += more_side;
        part.right[i] -= more_side;
      }
    });
  }
};

}  // namespace

const EffectKind width{"width",
                       "Makes the sound wider or narrower.",
                       {{"amount", 1, "0 is mono, and 1 leaves it as it is.", {0, 2, "times"}}},
                       make_effect<Width>};

}  // namespace crosstown::effects
