#include "composer/harmony.hpp"

#include <algorithm>

#include "theory/chord_network.hpp"

namespace crosstown::composer {

Harmony::Harmony(const Settings& settings, int groups, Seed seed)
    : settings_(settings),
      rng_(seed, "harmony"),
      key_(settings.key.value_or(theory::PitchClass(Rng(seed, "key").between(0, theory::octave - 1)))),
      scale_(settings.qualities.front().scales(key_).front()),
      window_(theory::open_window(scale_, groups, rng_)) {}

theory::Pitch Harmony::climb(theory::Pitch pitch, int rungs) const {
  theory::PitchSet ladder;
  for (const theory::Pitch tone : window_) ladder.add(theory::PitchClass(tone));
  ladder.add(scale_.root());
  for (int left = std::abs(rungs); left > 0;) {
    pitch += rungs > 0 ? 1 : -1;
    if (ladder.contains(theory::PitchClass(pitch))) --left;
  }
  return pitch;
}

// Fewer common tones make bolder changes, so the music grows restless with the city.
int Harmony::common_tones(int week) const {
  constexpr int weeks_per_tone = 2;
  const int at_start = settings_.common_tones.value_or(static_cast<int>(window_.size()) - 1);
  return std::max(1, at_start - week / weeks_per_tone);
}

score::HarmonyChange Harmony::change(score::HarmonyCause cause, int common_tones, bool new_key) {
  static constexpr std::array key_steps{5, 7, 5, 7, 2, -2, 3, -3};
  theory::PitchClass key = key_;
  const theory::Search search = theory::search_network(scale_, {common_tones}, [&] {
    if (new_key) key = key_ + rng_.pick(key_steps);
    return theory::draw_scale(settings_.qualities, key, rng_);
  });
  const theory::PitchSet before = scale_.tones();
  if (search.found) {
    key_ = key;
    scale_ = *search.found;
    window_ = theory::lead_window(window_, scale_, common_tones, rng_);
  }
  return {cause, search.found ? score::Outcome::found : score::Outcome::timeout, scale_, window_,
          score::SearchReport{common_tones, before.common_with(scale_.tones()), search.attempts}};
}

}  // namespace crosstown::composer
