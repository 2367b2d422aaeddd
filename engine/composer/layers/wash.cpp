#include "composer/layers/wash.hpp"

#include <cmath>

namespace crosstown::composer {

void Wash::add_car(Placement placement) {
  const double power = placement.gain * placement.gain;
  left_.cars += power * (1 - placement.pan) / 2;
  right_.cars += power * (1 + placement.pan) / 2;
}

void Wash::play(Frames glide) {
  play(left_, glide);
  play(right_, glide);
}

// Noise adds by power, but the level bends toward a ceiling so that no city drowns its music.
// The sides run at different speeds, so that their loops never line up.
void Wash::play(Side& side, Frames glide) {
  constexpr double loudest = 0.075;
  constexpr double cars_at_half_power = 50;
  const double cars = std::exchange(side.cars, 0);
  side.gain = maths::blend(side.gain, loudest * std::sqrt(cars / (cars + cars_at_half_power)), 0.15);
  const double cents = 120 * side.pan;
  const bool is_audible = side.gain > 0.0005;
  if (stage_.performer.is_held(side.note)) {
    if (!is_audible) return stage_.performer.release(side.note, score::ReleaseReason::stopped, one_second);
    return stage_.performer.ramp({side.note, glide, cents, side.gain, side.pan});
  }
  if (!is_audible) return;
  side.note = stage_.performer.play({.layer = score::Layer::engine,
                                     .sound = Sound::road_wash,
                                     .cents = cents,
                                     .gain = side.gain,
                                     .pan = side.pan,
                                     .reverse = side.pan > 0,
                                     .fade_in = stage_.frames(one_second)});
}

}  // namespace crosstown::composer
