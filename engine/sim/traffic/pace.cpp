#include "sim/traffic/pace.hpp"

namespace crosstown::sim {

Pace::Pace(const TrafficSettings& settings)
    : street_speed_(settings.speed / one_game_second.count),
      junction_speed_(std::min(street_speed_, settings.junction_speed / one_game_second.count)),
      motorway_speed_(std::max(street_speed_, settings.motorway_speed / one_game_second.count)) {
  for (MilliTiles speed; speed <= motorway_speed_; speed += MilliTiles{1}) {
    MilliTiles distance;
    for (MilliTiles slowing = speed; slowing > MilliTiles{}; slowing -= braking) distance += slowing;
    stopping_speeds_.resize(distance.count, speed - MilliTiles{1});
  }
  stopping_speeds_.push_back(motorway_speed_);
}

}  // namespace crosstown::sim
