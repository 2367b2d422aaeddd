#include "effects/gain_curve.hpp"

namespace crosstown::effects {

namespace {

class Compressor final : public GainCurve {
 public:
  explicit Compressor(const Site& site) : GainCurve(site, compress.knobs.size(), site.scale) {}

 private:
  enum Knobs { threshold, ratio, attack, release, knee, makeup };

  std::optional<Stereo> listen(std::optional<Stereo> own) override { return own; }

  Tuning tuning() const override {
    return {knobs_[attack], knobs_[release], knobs_[threshold] - knobs_[knee] / 2, knobs_[makeup]};
  }

  // Within the knee, a parabola joins the two straight lines.
  double reduction_for(double over) const override {
    const double bend = knobs_[knee];
    return (over < bend ? over * over / (2 * bend) : over - bend / 2) * (1 - 1 / double{knobs_[ratio]});
  }
};

}  // namespace

const EffectKind compress{
    "compress",
    "Turns down whatever is louder than a threshold.",
    {{"threshold", -18, "The peak level at which it begins to work.", {-80, 0, "decibels"}},
     {"ratio", 3, "How many decibels over the threshold come out as one.", {1, 100, "times"}},
     {"attack", 0.01, "How long it takes to turn down by 63% of the way.", any_attack},
     {"release", 0.15, "How long it takes to come back by 63% of the way.", any_release},
     {"knee", 6, "The range about the threshold over which it sets in.", {0, 24, "decibels"}},
     {"makeup", 0, "A gain that follows, to make up for what it takes away.", {-24, 24, "decibels"}}},
    make_effect<Compressor>};

}  // namespace crosstown::effects
