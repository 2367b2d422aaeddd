// The current scale and note window, and the moves of the common-tone chord network.
#pragma once

#include "composer/settings.hpp"
#include "score/cue.hpp"

namespace crosstown::composer {

class Harmony {
 public:
  Harmony(const Settings& settings, int groups, Seed seed);

  const theory::Scale& scale() const { return scale_; }
  const theory::Window& window() const { return window_; }
  /// The window's tones in every octave form a ladder. This climbs `rungs` from `pitch`; negative goes down.
  theory::Pitch climb(theory::Pitch pitch, int rungs) const;

  /// How many tones a change must keep, in this week of the game.
  int common_tones(int week) const;
  /// Searches the network, in a nearby key if `new_key`. A timeout changes nothing.
  score::HarmonyChange change(score::HarmonyCause cause, int common_tones, bool new_key);

 private:
  const Settings& settings_;
  Rng rng_;
  theory::PitchClass key_;
  theory::Scale scale_;
  theory::Window window_;
};

}  // namespace crosstown::composer
