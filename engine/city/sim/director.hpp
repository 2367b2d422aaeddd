// Carries out what a scenario stages. What the rules refuse is an Error that names the place in the file.
#pragma once

#include "city/sim/city.hpp"

namespace crosstown::city::sim {

/// Builds the roads and buildings of a drawn map.
void build_drawing(City& city, const Drawing& drawing);

class Director {
 public:
  explicit Director(City& city) : city_(city) {}

  void step(Micros now);

 private:
  std::vector<Command> commands_for(const StagedCommand& staged) const;
  Build building_for(const StagedCommand& staged, BuildingKind kind) const;
  DestinationId destination_at(Tile tile) const;
  events::Camera camera_for(const StagedCommand& staged) const;

  City& city_;
  std::size_t done_ = 0;
};

}  // namespace crosstown::city::sim
