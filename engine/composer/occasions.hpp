// Turns the city's occasions into changes: each by chance, on the next bar line, and with a rest between.
#pragma once

#include "composer/stage.hpp"

namespace crosstown::composer {

class OccasionWatch {
 public:
  using Change = std::function<void(score::HarmonyCause)>;

  OccasionWatch(Stage& stage, const Occasions& chances, Rng rng, Phase phase, Change change)
      : stage_(stage), chances_(chances), rng_(rng), phase_(phase), change_(std::move(change)) {}

  void hear(const events::Event& event);
  /// Whatever the chances and the rest, but at most one change a bar.
  void force(score::HarmonyCause cause);
  /// A change has just been made some other way, so the rest begins again.
  void note_change() { latest_ = std::max(latest_, stage_.agenda.now()); }
  /// When the last change fell, or the coming one will.
  BeatTicks latest() const { return latest_; }

 private:
  void consider(score::HarmonyCause cause, Share chance);

  Stage& stage_;
  const Occasions& chances_;
  Rng rng_;
  Phase phase_;
  Change change_;
  BeatTicks latest_;
};

}  // namespace crosstown::composer
