// Decides which rhythm each colour group plays.
#pragma once

#include "composer/occasions.hpp"

namespace crosstown::composer {

class Groove final : public Part {
 public:
  explicit Groove(Stage& stage);

  void hear(const events::Event& event) override { watch_.hear(event); }

  /// For a script: one group, or with no id all of them, draws from `choices`, or the usual if that is empty.
  void force(GroupId group, const std::vector<theory::Rhythm>& choices);

 private:
  void welcome_groups();
  void redraw();
  void assign(GroupId group, const std::vector<theory::Rhythm>& choices);
  void tell_layers() const;

  Stage& stage_;
  Rng rng_;
  OccasionWatch watch_;
  /// The groups that have a rhythm, as they arrived.
  std::vector<GroupId> playing_;
  std::size_t redraws_ = 0;
  std::size_t assignments_ = 0;
};

}  // namespace crosstown::composer
