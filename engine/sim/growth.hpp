// Decides where and when buildings appear. Each destination founds a neighbourhood some way off,
// which its group's houses cluster around, so that the routes of different groups cross.
#pragma once

#include "sim/city.hpp"

namespace crosstown::sim {

class Growth {
 public:
  Growth(City& city, Seed seed);

  void tick(SimTicks now);

 private:
  struct Neighbourhood {
    GroupId group;
    Tile centre;
    int houses = 0;
  };

  void add_destination();
  void add_house();
  Tile neighbourhood_for(Tile destination);
  bool build(BuildingKind kind, GroupId group, Tile tile);
  SimTicks next_after(SimTicks now, SimTicks usual_wait);

  City& city_;
  const GrowthSettings& settings_;
  Rng rng_;
  std::vector<Neighbourhood> neighbourhoods_;
  SimTicks next_destination_;
  SimTicks next_house_;
};

}  // namespace crosstown::sim
