// Decides where and when buildings appear. Each destination founds a neighbourhood some way off,
// which its group's houses cluster around, so that the routes of different groups cross.
#pragma once

#include "city/sim/city.hpp"

namespace crosstown::city::sim {

class Growth {
 public:
  Growth(City& city, Seed seed)
      : city_(city), settings_(city.settings.growth), rng_(seed, "growth"), regions_(city.land) {}

  /// Builds what the game starts with.
  void found_city();
  void tick(SimTicks now);

 private:
  struct Neighbourhood {
    GroupId group;
    Tile centre;
    /// The one with the fewest gets the next house.
    int houses = 0;
  };

  void add_destination();
  void add_house();
  void expand_destination();
  Tile neighbourhood_for(Tile destination);
  bool is_good_land(Tile tile) const;
  bool build(BuildingKind kind, GroupId group, Tile tile);
  SimTicks next_after(SimTicks now, SimTicks usual_wait);

  City& city_;
  const GrowthSettings& settings_;
  Rng rng_;
  Regions regions_;
  /// One a destination.
  Table<DestinationId, Neighbourhood> neighbourhoods_;
  SimTicks next_destination_;
  SimTicks next_house_;
  SimTicks next_expansion_;
};

}  // namespace crosstown::city::sim
