// Turns SUMO's floating car data into an event log, in three passes that each hold one timestep at a time.
#pragma once

#include "city/events/events.hpp"
#include "core/error.hpp"
#include "import/floating_cars.hpp"

namespace crosstown::sumo {

struct Tally {
  std::int64_t events = 0;
  int requests = 0;
  int deliveries = 0;
  /// Those that began while the log had as many cars as it may.
  int trips_without_a_car = 0;
};

struct ImportResult {
  std::filesystem::path file;
  Micros length;
  events::Map map;
  double metres_per_tile = 0;
  int trips = 0;
  Tally tally;
};

/// Without `output`, the log is named after the input and goes in the working folder.
ImportResult import_traffic(const Excerpt& excerpt, const std::optional<std::filesystem::path>& output,
                            const Warn& warn);

}  // namespace crosstown::sumo
