// SUMO's floating car data, which says where each vehicle is at each timestep.
//
// A *trip* lasts from a vehicle's first timestep to its last. It is missing from any in which SUMO teleports
// it. Trips are numbered as they begin, so every pass over a file gives them the same ids.
//
// The mesoscopic model cuts each edge into *segments*, and shows every vehicle at the start of its segment.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/time.hpp"

namespace crosstown::sumo {

using TripId = Id<struct SumoTripKind>;

/// An edge has as many segments as brings them nearest to 100 m, unless --meso-edgelength says otherwise.
inline constexpr double longest_segment_metres = 150;

/// In metres, or in degrees of longitude and latitude.
struct Position {
  double east = 0;
  double north = 0;

  bool operator==(const Position&) const = default;
};

struct Sighting {
  TripId trip;
  bool begins_trip = false;
  /// SUMO's id for it, as its trip begins.
  std::string name;
  Position at;
  /// Where it was a timestep ago, if it was in that one.
  std::optional<Position> before;
  double metres_per_second = 0;
  bool is_mesoscopic = false;
  /// Its edge, in the mesoscopic model.
  std::string lane;
  double metres_along_lane = 0;
};

struct Timestep {
  std::int64_t number = 0;
  /// From the start of the excerpt.
  Micros time;
  Micros since_last;
  std::vector<Sighting> vehicles;
  /// The trips that were in the last timestep and are not in this one, in order.
  std::vector<TripId> missing;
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
