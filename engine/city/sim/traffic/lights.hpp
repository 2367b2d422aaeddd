// Traffic lights. Each changes when cars wait at the red, and the green is idle or has had its time.
#pragma once

#include "city/sim/traffic/traffic.hpp"

namespace crosstown::city::sim {

class Lights {
 public:
  Lights(const TrafficSettings& settings, Roads& roads, Traffic& traffic, Journal& journal)
      : settings_(settings), roads_(roads), traffic_(traffic), journal_(journal) {}

  void add(Tile tile);
  void tick();

 private:
  struct Signal {
    Tile tile;
    SimTicks green_for;
  };

  bool is_due(const Signal& signal) const;

  const TrafficSettings& settings_;
  Roads& roads_;
  Traffic& traffic_;
  Journal& journal_;
  std::vector<Signal> signals_;
};

}  // namespace crosstown::city::sim
