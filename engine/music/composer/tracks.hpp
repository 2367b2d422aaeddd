// Tracks follow the keys, and announce what has changed: the mix, the tempo and metre, and the master
// effects.
#pragma once

#include "composer/performance.hpp"

namespace crosstown::composer {

void add_mix_and_tempo_tracks(Performance& performance, bool opens);

/// Under `music.effects`, and by the extensions.
class MasterTrack final : public Part {
 public:
  MasterTrack(Performance& performance, bool opens) : performance_(performance) {
    if (opens) told_.emplace();
    refresh();
  }

  void on_settings(score::MixMove /*move*/) override { refresh(); }
  void on_resume() override {
    told_.reset();
    refresh();
  }
  void refresh();

 private:
  Performance& performance_;
  std::optional<score::Effects> told_;
};

}  // namespace crosstown::composer
