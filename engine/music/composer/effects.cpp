#include "composer/effects.hpp"

#include "core/types.hpp"

namespace crosstown::composer {

void MixEffects::hear(const events::Event& event) {
  match(
      event.what, [&](const events::Camera& camera) { hear_camera(camera); },
      [&](const events::Felling&) { bend(-0.4, seconds(0.5)); },
      [&](const events::Speed& speed) {
        bend(speed.speed == events::GameSpeed::paused ? -1 : 0.5, seconds(0.9));
      },
      [&](const events::Screen& screen) {
        if (screen.name == events::ScreenName::menu) bend(-0.8, seconds(0.8));
        refresh();
      },
      [&](const events::Edit& edit) {
        is_editing_ = edit.on;
        refresh();
      },
      [&](const events::Night&) { refresh(); });
}

// As with a passing car, coming closer raises the pitch.
void MixEffects::hear_camera(const events::Camera& camera) {
  if (camera.move == events::CameraMove::zoom) bend(camera.width < width_ ? 0.5 : -0.5, seconds(0.7));
  width_ = camera.width;
}

void MixEffects::refresh() {
  const EffectSettings& settings = stage_.settings.effects;
  score::Effects effects{
      settings.low_pass, settings.high_pass,
      as_fraction(stage_.city.report().night ? std::max(settings.night_echo, settings.echo) : settings.echo)};
  if (is_editing_) effects.low_pass_hertz = std::min(effects.low_pass_hertz, settings.edit_low_pass);
  if (stage_.city.screen() != events::ScreenName::game)
    effects.low_pass_hertz = std::min(effects.low_pass_hertz, settings.screen_low_pass);
  if (std::exchange(told_, effects) != effects) stage_.voices.announce(effects);
}

void MixEffects::bend(double depth, Micros length) {
  if (stage_.settings.effects.bend == 0 || stage_.time() < steady_from_) return;
  steady_from_ = stage_.time() + length;
  stage_.voices.announce(score::Bend{depth * stage_.settings.effects.bend, stage_.frames(length)});
}

}  // namespace crosstown::composer
