// Times the simulation of a scenario, with no music and no log.
#pragma once

#include "pipeline/play.hpp"

namespace crosstown::pipeline {

struct SceneBench {
  Micros length;
  /// Of the median run, set-up included.
  double cpu_seconds = 0;
  /// On the road.
  int mean_cars = 0;
  int peak_cars = 0;
};

SceneBench bench_scene(const PlayRequest& request, int runs, const Warn& warn);

}  // namespace crosstown::pipeline
