// The player's thoughts on a network that is already joined up: upgrades, relief roads, and roads to take
// out.
#pragma once

#include "city/sim/player/surveyor.hpp"
#include "city/sim/traffic/router.hpp"

namespace crosstown::city::sim {

class Engineer {
 public:
  Engineer(const City& city, const Lookout& lookout, Surveyor& surveyor, Seed seed)
      : city_(city),
        lookout_(lookout),
        surveyor_(surveyor),
        router_(city.land.map(), city.roads),
        rng_(seed, "engineer") {}

  /// One improvement. Empty if it sees none.
  Plan review();

 private:
  template <class Placement>
  Plan control_junction(events::UpgradeKind kind);
  Plan drag_motorway();
  Plan relieve();
  Plan prune();
  /// The quiet street that begins with this lane, up to the next junction or driveway.
  Route stretch_from(LaneId first) const;
  bool is_spare(const Route& stretch);

  const City& city_;
  const Lookout& lookout_;
  Surveyor& surveyor_;
  Router router_;
  Rng rng_;
};

}  // namespace crosstown::city::sim
