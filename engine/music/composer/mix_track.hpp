// Tells the mixer what has changed.
#pragma once

#include "composer/performance.hpp"

namespace crosstown::composer {

/// Under `mix`.
class MixTrack final : public Part {
 public:
  MixTrack(Performance& performance, bool opens);

  void on_settings(score::MixMove move) override;
  /// The echo keeps in time.
  void follow_tempo() { refresh_room({performance_.clock.frames(LiveSettings::usual_fade), true}); }

 private:
  void refresh_room(score::MixMove move);

  Performance& performance_;
  /// Empty for what the mixer may have in any state.
  std::vector<std::optional<score::StripLevels>> told_;
  std::optional<score::Room> told_room_;
};

/// Under `music.effects`, and by the extensions.
class MasterTrack final : public Part {
 public:
  MasterTrack(Performance& performance, bool opens) : performance_(performance) {
    if (opens) told_.emplace();
    refresh();
  }

  void on_settings(score::MixMove /*move*/) override { refresh(); }
  void refresh();

 private:
  Performance& performance_;
  std::optional<score::Effects> told_;
};

}  // namespace crosstown::composer
