// Carries changes of the settings to what keeps time and to the mixer.
#pragma once

#include "composer/stage.hpp"

namespace crosstown::composer {

/// Tells the mixer what has changed under `mix`.
class MixDesk final : public Part {
 public:
  explicit MixDesk(Stage& stage);

  /// The echo keeps in time.
  void follow_tempo() { refresh_room({stage_.frames(Stage::usual_fade), true}); }

 private:
  void refresh(score::MixMove move);
  void refresh_room(score::MixMove move);

  Stage& stage_;
  std::vector<score::StripLevels> told_;
  score::Room told_room_;
};

/// Changes the metre on bar lines, and the tempo on sixteenths.
class Pace final : public Part {
 public:
  Pace(Stage& stage, MixDesk& desk);

 private:
  void follow_meter();
  void follow_tempo();
  double ramped_bpm();
  double rubato() const;

  Stage& stage_;
  MixDesk& desk_;
  Tempo target_;
  double bpm_;
  double ramp_from_;
  BeatTicks ramp_start_;
  BeatTicks ramp_end_;
};

}  // namespace crosstown::composer
