// All that stands on the map, and the commands that change it.
#pragma once

#include "sim/commands.hpp"
#include "sim/land.hpp"
#include "sim/traffic/traffic.hpp"

namespace crosstown::sim {

class City {
 public:
  explicit City(const Settings& chosen);
  City(const City&) = delete;
  City& operator=(const City&) = delete;

  Refusal apply(const Command& command);
  /// Tells of the buildings that the commands so far have connected.
  void report_connections();

  const Settings& settings;
  Journal journal;
  Land land;
  Roads roads;
  Districts districts;
  Traffic traffic;
  Buildings buildings;
  /// The buildings with no road to a partner, oldest first.
  std::vector<Site> unconnected;

 private:
  Refusal carry_out(const Build& build);
  Refusal carry_out(const DrawRoad& road);

  bool changed_ = false;
};

}  // namespace crosstown::sim
