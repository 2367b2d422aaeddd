// What acts on the whole of the music.
#pragma once

#include "composer/stage.hpp"

namespace crosstown::composer {

// Lifts the music on the beat after night falls, and sets it down again by day.

class Nightfall final : public Part {
 public:
  explicit Nightfall(Stage& stage) : stage_(stage) {
    stage.agenda.every_pulse([this] { follow(); }, Phase::harmony);
  }

 private:
  void follow() {
    const bool lifted =
        stage_.city.report().night && stage_.settings.effects.night_lift && !stage_.harmony.chord();
    if (lifted == stage_.voices.is_lifted()) return;
    stage_.voices.set_lifted(lifted);
    stage_.publish(stage_.harmony.report(score::HarmonyCause::night, score::Outcome::transposed));
  }

  Stage& stage_;
};

class MixEffects final : public Part {
 public:
  explicit MixEffects(Stage& stage) : stage_(stage), width_(stage.city.viewpoint().width()) {
    if (stage.handover != nullptr) told_.echo = -1;  // Unlike any effects that the last scenario had.
    refresh();
    stage.on_settings.emplace_back([this](score::MixMove /*move*/) { refresh(); });
  }

  void hear(const events::Event& event) override;

 private:
  /// Tells the players if the settings or the game call for other effects.
  void refresh();
  void hear_camera(const events::Camera& camera);
  /// `depth` is a share of the city's bend; negative sags.
  void bend(double depth, Micros length);

  Stage& stage_;
  score::Effects told_;
  bool is_editing_ = false;
  events::MilliTiles width_;
  Micros steady_from_;
};

}  // namespace crosstown::composer
