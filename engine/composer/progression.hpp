// Decides when the harmony moves: by a search, by a transposition, or by the night's lift.
#pragma once

#include "composer/occasions.hpp"

namespace crosstown::composer {

class Progression final : public Part {
 public:
  explicit Progression(Stage& stage);

  void hear(const events::Event& event) override;

 private:
  void search(score::HarmonyCause cause);
  void search_if_overdue();
  void follow_night();
  void publish(const score::HarmonyChange& change);

  Stage& stage_;
  Rng rng_;
  OccasionWatch watch_;
  bool has_news_ = false;
};

}  // namespace crosstown::composer
