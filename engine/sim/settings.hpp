// The scenario keys of the game. docs/game.md explains each. SimTicks are game time; Micros are listening
// time.
#pragma once

#include "sim/staging.hpp"

namespace crosstown::sim {

inline constexpr SimTicks one_day = one_game_hour * events::hours_per_day;
inline constexpr SimTicks one_week = one_day * events::days_per_week;
inline constexpr Range any_wait{0, 86'400};

struct MapSettings {
  int width = 48;
  int height = 28;
  int groups = 5;
  Share start_size = percent(55);
  int widen_weeks = 5;
  int rivers = 1;
  int river_width = 2;
  int mountains = 3;
  Share trees = percent(4);
  std::optional<Drawing> drawing;

  Area area() const { return drawing ? drawing->area() : Area{{}, width, height}; }

  void keys(auto& key) {
    key("width", width, Range{8, limits::map_side});
    key("height", height, Range{8, limits::map_side});
    key("groups", groups, Range{1, limits::groups});
    key("start_size", start_size, Range{0.05, 1});
    key("widen_weeks", widen_weeks, Range{1, 1000});
    key("rivers", rivers, Range{0, 16});
    key("river_width", river_width, Range{1, 16});
    key("mountains", mountains, Range{0, 256});
    key("trees", trees, Range{0, 0.5});
    key("drawing", drawing);
  }
};

struct GrowthSettings {
  std::optional<bool> enabled;
  int start_destinations = 1;
  int start_houses = 2;
  SimTicks destination_every = game_seconds(40);
  SimTicks house_every = game_seconds(6);
  SimTicks expansion_every = game_seconds(200);
  int commute = 12;
  int cars_per_house = 2;
  int level_off_week = 3;

  void keys(auto& key) {
    key("enabled", enabled);
    key("start_destinations", start_destinations, Range{0, 2000});
    key("start_houses", start_houses, Range{0, limits::cars});
    key("destination_every", destination_every, any_wait);
    key("house_every", house_every, any_wait);
    key("expansion_every", expansion_every, any_wait);
    key("commute", commute, Range{2, limits::map_side});
    key("cars_per_house", cars_per_house, Range{1, 100});
    key("level_off_week", level_off_week, Range{0, 1000});
  }
};

struct DemandSettings {
  SimTicks request_every = game_seconds(5);
  Share weekly_rise = percent(20);
  Share expanded_rate = percent(140);
  int crowded = 9;
  SimTicks timer = game_seconds(45);
  SimTicks wind_back = game_seconds(1.5);
  SimTicks stay = game_seconds(1);

  void keys(auto& key) {
    key("request_every", request_every, any_wait);
    key("weekly_rise", weekly_rise, Range{0, 10});
    key("expanded_rate", expanded_rate, Range{1, 10});
    key("crowded", crowded, Range{1, 1000});
    key("timer", timer, Range{1, 86'400});
    key("wind_back", wind_back, any_wait);
    key("stay", stay, Range{0, 60});
  }
};

/// Speeds are distances a second.
struct TrafficSettings {
  MilliTiles speed{2100};
  MilliTiles junction_speed{750};
  MilliTiles motorway_speed{4200};
  SimTicks shortest_green = game_seconds(1.5);
  SimTicks longest_green = game_seconds(5);

  void keys(auto& key) {
    key("speed", speed, Range{0.3, 4});
    key("junction_speed", junction_speed, Range{0.1, 4});
    key("motorway_speed", motorway_speed, Range{0.3, 8});
    key("shortest_green", shortest_green, Range{0.5, 600});
    key("longest_green", longest_green, Range{0.5, 600});
  }
};

struct TrainSettings {
  int lines = 1;
  int stations = 2;
  SimTicks every = game_seconds(60);
  MilliTiles speed{3000};
  MilliTiles length{3000};
  SimTicks stop = game_seconds(3);

  void keys(auto& key) {
    key("lines", lines, Range{0, 16});
    key("stations", stations, Range{0, 16});
    key("every", every, any_wait);
    key("speed", speed, Range{0.3, 8});
    key("length", length, Range{1, 16});
    key("stop", stop, Range{0, 600});
  }
};

struct UpgradeSettings {
  int start_roads = 120;
  int start_bridges = 1;
  int weekly_roads = 90;
  std::vector<events::UpgradeKind> offered{events::UpgradeKind::bridge, events::UpgradeKind::tunnel,
                                           events::UpgradeKind::light, events::UpgradeKind::roundabout,
                                           events::UpgradeKind::motorway};
  Micros screen_time = seconds(4);

  void keys(auto& key) {
    key("start_roads", start_roads, Range{0, 1'000'000});
    key("start_bridges", start_bridges, Range{0, 1000});
    key("weekly_roads", weekly_roads, Range{0, 100'000});
    key("offered", offered);
    key("screen_time", screen_time, Range{0, 60});
  }
};

/// The usual wait between each of the player's habits.
struct HabitSettings {
  Micros camera = seconds(50);
  Micros pause = seconds(150);
  Micros fast = seconds(110);
  Micros menu = seconds(260);
  Micros tree = seconds(90);
  Micros night = seconds(240);
  Micros review = seconds(12);

  void keys(auto& key) {
    key("camera", camera, any_wait);
    key("pause", pause, any_wait);
    key("fast", fast, any_wait);
    key("menu", menu, any_wait);
    key("tree", tree, any_wait);
    key("night", night, any_wait);
    key("review", review, any_wait);
  }
};

enum class NightRule { player, clock, never, always };
constexpr auto names_of(NightRule /*unused*/) { return name_array("player", "clock", "never", "always"); }

struct PlayerSettings {
  std::optional<bool> enabled;
  Share skill = percent(70);
  Micros draw_time = seconds(0.2);
  HabitSettings every;
  NightRule night = NightRule::player;
  int dusk = 19;
  int dawn = 6;

  void keys(auto& key) {
    key("enabled", enabled);
    key("skill", skill, Range{0, 1});
    key("draw_time", draw_time, Range{0, 10});
    key("every", every);
    key("night", night);
    key("dusk", dusk, Range{0, 23});
    key("dawn", dawn, Range{0, 23});
  }
};

struct Settings {
  MapSettings map;
  GrowthSettings growth;
  DemandSettings demand;
  TrafficSettings traffic;
  TrainSettings trains;
  UpgradeSettings upgrades;
  PlayerSettings player;
  /// In order of time.
  std::vector<StagedCommand> commands;

  /// A drawn map stays as it was drawn, unless the scenario asks for more.
  bool grows() const { return growth.enabled.value_or(!map.drawing); }
  bool has_player() const { return player.enabled.value_or(!map.drawing); }

  void keys(auto& key) {
    key("map", map);
    key("growth", growth);
    key("demand", demand);
    key("traffic", traffic);
    key("trains", trains);
    key("upgrades", upgrades);
    key("player", player);
    key("commands", commands);
  }
};

}  // namespace crosstown::sim
