#include "pipeline/scene_bench.hpp"

#include <algorithm>

#include "composer/city_view.hpp"
#include "pipeline/stopwatch.hpp"

namespace crosstown::pipeline {
namespace {

SceneBench count_cars(const PlayRequest& request, const Warn& warn) {
  Play play(request, warn);
  composer::CityView city({});
  SceneBench scene;
  std::int64_t car_hours = 0;
  int hours = 0;
  while (const auto event = play.next()) {
    city.hear(*event);
    scene.length = event->time;
    scene.peak_cars = std::max(scene.peak_cars, city.report().cars);
    if (event->as<events::Hour>() == nullptr) continue;
    car_hours += city.report().cars;
    ++hours;
  }
  scene.mean_cars = static_cast<int>(car_hours / std::max(1, hours));
  return scene;
}

double time_simulation(const PlayRequest& request) {
  const Stopwatch stopwatch;
  Play play(request, Observer().warn);
  while (play.next()) {
  }
  return stopwatch.cpu_seconds();
}

}  // namespace

SceneBench bench_scene(const PlayRequest& request, int runs, const Warn& warn) {
  SceneBench scene = count_cars(request, warn);
  std::vector<double> times(runs);
  for (double& time : times) time = time_simulation(request);
  std::ranges::sort(times);
  scene.cpu_seconds = times[times.size() / 2];
  return scene;
}

}  // namespace crosstown::pipeline
