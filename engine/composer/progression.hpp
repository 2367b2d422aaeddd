// Decides when the harmony moves: by a search of the chord network, or by a transposition.
#pragma once

#include "composer/occasions.hpp"

namespace crosstown::composer {

class Progression final : public Part {
 public:
  explicit Progression(Stage& stage);

  void hear(const events::Event& event) override;
  /// Searches now, for a script.
  void force(std::optional<int> common_tones, bool new_key);

 private:
  void search(score::HarmonyCause cause);
  void search_if_overdue();

  Stage& stage_;
  Rng rng_;
  OccasionWatch watch_;
};

}  // namespace crosstown::composer
