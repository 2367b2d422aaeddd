// What the horns share: two reeds through a flare.
#pragma once

#include "city/music/sounds/list.hpp"
#include "core/random.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

struct Horn {
  /// The second reed against the first. Real pairs are a third apart, which would leave the key half the
  /// time.
  double second_ratio;
  double second_gain;
  /// The band that the flare favours, and where it stops radiating.
  double flare_hertz;
  double corner_hertz;
};

inline dsp::Sample blown(const Horn& horn, RootHertz root) {
  constexpr int harmonics = 14;
  Rng rng(0, "horn", root);
  Partials partials;
  const auto add_reed = [&](double reed_hertz, double gain) {
    for (int harmonic = 1; harmonic <= harmonics; ++harmonic) {
      const double hertz = reed_hertz * harmonic;
      const double flare = 0.5 + 1.5 * softened(hertz - horn.flare_hertz, horn.flare_hertz / 2.6);
      partials.push_back(
          {hertz, gain * flare * softened(hertz, horn.corner_hertz) / harmonic, {}, rng.uniform(0, 1)});
    }
  };
  add_reed(root, 1);
  // Two hertz off true, so that the harmonics which the reeds share beat against each other.
  add_reed(static_cast<double>(nearest_whole(root * horn.second_ratio) + 2), horn.second_gain);
  return sustained(partials, seconds(1));
}

}  // namespace crosstown::sounds
