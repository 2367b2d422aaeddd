#pragma once

#include "composer/mix_track.hpp"

namespace crosstown::composer {

/// Changes the metre on bar lines, and the tempo on sixteenths.
class TempoTrack final : public Part {
 public:
  TempoTrack(Performance& performance, MixTrack& mix, bool opens);

  void on_settings(score::MixMove /*move*/) override { follow_meter(); }

 private:
  void follow_meter();
  void follow_tempo();
  double ramped_bpm();
  double rubato() const;

  Performance& performance_;
  MixTrack& mix_;
  Tempo target_;
  double bpm_;
  double ramp_from_;
  BeatTicks ramp_start_;
  BeatTicks ramp_end_;
};

}  // namespace crosstown::composer
