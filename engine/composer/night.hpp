// Lifts the music on the beat after night falls, and sets it down again by day.
#pragma once

#include "composer/stage.hpp"

namespace crosstown::composer {

class Nightfall final : public Part {
 public:
  explicit Nightfall(Stage& stage) : stage_(stage) {
    stage.agenda.every(
        one_beat, [this] { follow(); }, Phase::harmony);
  }

 private:
  void follow() {
    const bool lifted = stage_.city.report().night && stage_.settings.effects.night_lift;
    if (lifted == stage_.performer.is_lifted()) return;
    stage_.performer.set_lifted(lifted);
    stage_.publish(stage_.harmony.report(score::HarmonyCause::night, score::Outcome::transposed));
  }

  Stage& stage_;
};

}  // namespace crosstown::composer
