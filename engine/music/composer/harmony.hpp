// The current scale and note window, and the moves of the common-tone chord network.
// It knows nothing of the night's lift, which is added on the way out.
#pragma once

#include "composer/settings.hpp"

namespace crosstown::composer {

/// A change of key takes one of these, so most often a fourth or a fifth.
inline constexpr std::array key_steps{5, 7, 5, 7, 2, -2, 3, -3};

/// How many tones a change from `scale` must keep, in this week of the game.
int common_tones_for(const Settings& settings, int groups, const theory::Scale& scale, int week);

class Harmony {
 public:
  Harmony(const Settings& settings, int groups, Seed seed);

  const theory::Scale& scale() const { return scale_; }
  const theory::Window& window() const { return window_; }
  score::HarmonyChange report(score::HarmonyCause cause, score::Outcome outcome) const {
    return {cause, outcome, scale_, window_};
  }
  /// The window's tones in every octave form a ladder. This climbs `rungs` from `pitch`; negative goes down,
  /// but never into the low register.
  theory::Pitch climb(theory::Pitch pitch, int rungs) const;
  theory::Pitch rung_of(GroupId group, int rungs) const {
    return climb(window_[group.value % window_.size()], rungs);
  }
  /// The root, from E2 up: lower roots vanish on small speakers.
  theory::Pitch low_root() const { return scale_.root().from(40); }

  int common_tones(int week) const {
    return common_tones_for(settings_, static_cast<int>(window_.size()), scale_, week);
  }

  struct Request {
    score::HarmonyCause cause;
    int common_tones;
    bool new_key;
    bool night;
  };
  /// Searches the network. A timeout changes nothing.
  score::HarmonyChange change(const Request& request);
  /// Without a step, it moves by a small one toward the middle of the keyboard.
  score::HarmonyChange transpose(score::HarmonyCause cause, std::optional<theory::Semitones> step = {});
  /// Makes these very notes the harmony.
  score::HarmonyChange take(score::HarmonyCause cause, theory::PitchClass root, const theory::Window& notes);

 private:
  theory::Semitones step_toward_middle();

  const Settings& settings_;
  Rng rng_;
  theory::PitchClass key_;
  theory::Scale scale_;
  theory::Window window_;
};

}  // namespace crosstown::composer
