// The city's occasions move the harmony through the chord network, and redraw the rhythms.
#pragma once

#include "city/music/city_music.hpp"
#include "composer/network.hpp"

namespace crosstown::city {

/// Asks for a change by chance, with a rest between.
class OccasionWatch : public Part {
 protected:
  OccasionWatch(Performance& performance, std::string_view stream)
      : performance_(performance), dice_(performance.piece.seed, stream) {}
  void watch(const events::Event& event, const Occasions& chances, composer::BarChanges& changes);

  Performance& performance_;
  CityMusic& city_ = CityMusic::in(performance_.piece.extensions);
  const MusicKeys& keys_ = city_.keys();

 private:
  Rng dice_;
};

class ChordChanges final : public OccasionWatch {
 public:
  explicit ChordChanges(Performance& performance) : OccasionWatch(performance, "chord occasions") {}
  void on_event(const events::Event& event) override;

 private:
  composer::NetworkHarmony& network_ = *performance_.parts.find<composer::NetworkHarmony>();
};

/// Decides which rhythm each colour group plays.
class Groove final : public OccasionWatch {
 public:
  explicit Groove(Performance& performance);

  void on_event(const events::Event& event) override { watch(event, keys_.rhythm_changes, changes_); }
  /// For a script: one group, or with no id all of them, draws from `choices`, or the usual if that is empty.
  void force(GroupId group, const std::vector<theory::Rhythm>& choices);

 private:
  void welcome_groups();
  void redraw();
  void assign(GroupId group, const std::vector<theory::Rhythm>& choices);

  Rng rng_{performance_.piece.seed, "groove"};
  composer::BarChanges changes_{performance_.clock, Phase::rhythm,
                                [this](score::HarmonyCause /*cause*/) { redraw(); }};
  /// The groups that have a rhythm, as they arrived.
  std::vector<GroupId> playing_;
  std::size_t redraws_ = 0;
  std::size_t assignments_ = 0;
};

}  // namespace crosstown::city
