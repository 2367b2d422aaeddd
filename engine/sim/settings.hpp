// The scenario keys of the game. docs/scenarios.md explains each. Times are game time at normal speed.
#pragma once

#include "core/keys.hpp"
#include "sim/grid.hpp"

namespace crosstown::sim {

inline constexpr SimTicks one_day = one_game_hour * events::hours_per_day;
inline constexpr SimTicks one_week = one_day * events::days_per_week;

struct MapSettings {
  int width = 36;
  int height = 22;
  int groups = 5;

  Area area() const { return {{}, width, height}; }

  void keys(auto& key) {
    key("width", width, Range{8, limits::map_side});
    key("height", height, Range{8, limits::map_side});
    key("groups", groups, Range{1, limits::groups});
  }
};

struct GrowthSettings {
  int start_destinations = 1;
  int start_houses = 2;
  SimTicks destination_every = game_seconds(40);
  SimTicks house_every = game_seconds(7);
  int cars_per_house = 2;
  int level_off_week = 4;

  void keys(auto& key) {
    key("start_destinations", start_destinations, Range{0, 2000});
    key("start_houses", start_houses, Range{0, limits::cars});
    key("destination_every", destination_every, Range{0, 86'400});
    key("house_every", house_every, Range{0, 86'400});
    key("cars_per_house", cars_per_house, Range{1, 100});
    key("level_off_week", level_off_week, Range{0, 1000});
  }
};

struct DemandSettings {
  SimTicks request_every = game_seconds(5);
  Share weekly_rise = percent(15);
  int crowded = 7;
  SimTicks stay = game_seconds(1);

  void keys(auto& key) {
    key("request_every", request_every, Range{0, 86'400});
    key("weekly_rise", weekly_rise, Range{0, 10});
    key("crowded", crowded, Range{1, 1000});
    key("stay", stay, Range{0, 60});
  }
};

/// Speeds are distances a second.
struct TrafficSettings {
  MilliTiles speed{2100};
  MilliTiles junction_speed{600};

  void keys(auto& key) {
    key("speed", speed, Range{0.3, 4});
    key("junction_speed", junction_speed, Range{0.1, 4});
  }
};

struct PlayerSettings {
  Share skill = percent(70);
  SimTicks draw_time = game_seconds(0.2);

  void keys(auto& key) {
    key("skill", skill, Range{0, 1});
    key("draw_time", draw_time, Range{0, 10});
  }
};

struct Settings {
  MapSettings map;
  GrowthSettings growth;
  DemandSettings demand;
  TrafficSettings traffic;
  PlayerSettings player;

  void keys(auto& key) {
    key("map", map);
    key("growth", growth);
    key("demand", demand);
    key("traffic", traffic);
    key("player", player);
  }
};

}  // namespace crosstown::sim
