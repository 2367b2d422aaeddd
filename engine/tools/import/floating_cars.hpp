// SUMO's floating car data, which says where each vehicle is at each timestep.
//
// A *trip* is one vehicle's unbroken run of timesteps. Trips are numbered as they begin, so every pass over
// a file gives them the same ids.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/time.hpp"

namespace crosstown::sumo {

using TripId = Id<struct SumoTripKind>;

/// In metres, or in degrees of longitude and latitude.
struct Position {
  double east = 0;
  double north = 0;
};

struct Sighting {
  TripId trip;
  Position at;
  /// Where it was a timestep ago. Empty as its trip begins.
  std::optional<Position> before;
  double metres_per_second = 0;
  std::string lane;
  double metres_along_lane = 0;
};

struct Timestep {
  /// From the start of the excerpt.
  Micros time;
  Micros since_last;
  std::vector<Sighting> vehicles;
  /// The trips that were in the last timestep and are not in this one, in order.
  std::vector<TripId> ended;
};

struct Excerpt {
  std::filesystem::path file;
  /// On SUMO's clock. Without it, the excerpt begins with the first vehicle.
  std::optional<Micros> from;
  std::optional<Micros> duration;
};

/// Visits each timestep of the excerpt and returns its length. An excerpt with no vehicle is an Error.
Micros read_timesteps(const Excerpt& excerpt, const std::function<void(const Timestep&)>& visit);

}  // namespace crosstown::sumo
