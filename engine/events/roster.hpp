// Remembers which ids a log has introduced, and refuses events that contradict it.
#pragma once

#include <set>

#include "events/event.hpp"

namespace crosstown::events {

class Roster {
 public:
  /// Throws an Error for an unknown or repeated id, or one too many, and then nothing has changed.
  void admit(const Happening& what);

 private:
  void require(DestinationId id) const;

  std::set<HouseId> houses_;
  std::set<DestinationId> destinations_;
  std::set<CarId> cars_;
  std::set<TrainId> trains_;
};

}  // namespace crosstown::events
