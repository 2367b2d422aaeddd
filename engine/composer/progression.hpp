// Decides when the chord changes.
#pragma once

#include "composer/occasions.hpp"

namespace crosstown::composer {

class Progression final : public Part {
 public:
  explicit Progression(Stage& stage);

  void hear(const events::Event& event) override { watch_.hear(event); }

 private:
  void change(score::HarmonyCause cause);
  void change_if_overdue();

  Stage& stage_;
  Rng rng_;
  OccasionWatch watch_;
};

}  // namespace crosstown::composer
