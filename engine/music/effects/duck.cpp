#include "effects/gain_curve.hpp"

namespace crosstown::effects {

namespace {

class Ducker final : public GainCurve {
 public:
  explicit Ducker(const Site& site)
      : GainCurve(site, duck.knobs.size() + 1, site.sidechain_scale), sidechain_(site.sidechain) {}

 private:
  enum Knobs { gain, attack, release, threshold, parameter };

  std::optional<Stereo> listen(std::optional<Stereo> /*own*/) override {
    return sidechain_ != nullptr ? sidechain_->sum() : std::nullopt;
  }

  Tuning tuning() const override {
    return {knobs_[attack], knobs_[release], knobs_[threshold], 0, -knobs_[gain] * knobs_[parameter]};
  }

  // It sets in gradually, so that a sound which lingers near the threshold does not make it flutter.
  double reduction_for(double over) const override {
    constexpr double whole_at = 10;
    return -knobs_[gain] * maths::progress(over, 0, whole_at);
  }

  dsp::SummingBus* sidechain_;
};

}  // namespace

const EffectKind duck{
    .name = "duck",
    .help = "Turns the sound down while a layer or a bus is heard, or as a parameter rises.",
    .knobs = {{"gain", -9, "How far down it goes.", {-60, 0, "decibels"}},
              {"attack", 0.02, "How long it takes to turn down by 63% of the way.", any_attack},
              {"release", 0.3, "How long it takes to come back by 63% of the way.", any_release},
              {"threshold",
               -50,
               "The peak level of the other at which it begins. It is all the way down 10 dB above that.",
               {-80, 0, "decibels"}}},
    .make = make_effect<Ducker>,
    .needs = EffectKind::Needs::sidechain};

}  // namespace crosstown::effects
