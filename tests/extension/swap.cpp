// An effect: it moves each side toward the other.
#include "effects/effect.hpp"

namespace crosstown::effects {

struct Swap final : RampedEffect {
  explicit Swap(const Site& /*site*/) : RampedEffect(1) {}

  void process(Stereo audio, int frames) override {
    for_each_ramp(frames, [&](const Ramp& amount) {
      const Stereo part = audio + amount.start;
      for (int i = 0; i < amount.frames; ++i) {
        const float crossing = (part.right[i] - part.left[i]) * amount[i];
        part.left[i] += crossing;
        part.right[i] -= crossing;
      }
    });
  }
};

extern const EffectKind swap_sides{"swap",
                                   "Swaps left and right.",
                                   {{"amount", 1, "How far each side goes.", any_share}},
                                   make_effect<Swap>};

}  // namespace crosstown::effects
