// Plays the whole mix: filters for screens and editing, echo at night, and a moment's bend for a jolt.
#pragma once

#include "composer/stage.hpp"

namespace crosstown::composer {

class EffectsDesk final : public Part {
 public:
  explicit EffectsDesk(Stage& stage) : stage_(stage), width_(stage.city.viewpoint().width()) {}

  void hear(const events::Event& event) override;
  /// Tells the players if the settings or the game call for other effects.
  void refresh();

 private:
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
