// The scenario keys of the game. docs/composing/game.md explains each. SimTicks are game time; Micros are
// listening time.
#pragma once

#include "city/settings/staging.hpp"

namespace crosstown::city {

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
    key("width", width, "The width of the map.", Range{8, limits::map_side, "tiles"});
    key("height", height, "The height of the map.", Range{8, limits::map_side, "tiles"});
    key("groups", groups, "How many colour groups arrive, one by one. Each has a voice of its own.",
        Range{1, limits::groups, "groups"});
    key("start_size", start_size, "How much of each side of the map can be built on at first.",
        Range{0.05, 1});
    key("widen_weeks", widen_weeks, "How long until all of the map can be built on.",
        Range{1, 1000, "weeks"});
    key("rivers", rivers, "How many rivers run from north to south.", Range{0, 16, "rivers"});
    key("river_width", river_width, "The width of each river.", Range{1, 16, "tiles"});
    key("mountains", mountains, "How many mountains there are.", Range{0, 256, "mountains"});
    key("trees", trees, "How much of the land has trees.", Range{0, 0.5});
    key("drawing", drawing, "A map drawn as text, in place of a generated one.");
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
    key("enabled", enabled,
        "Whether new buildings appear. Unless it is set, they do on any map but a drawn one.");
    key("start_destinations", start_destinations, "How many destinations the city starts with.",
        Range{0, 2000, "destinations"});
    key("start_houses", start_houses, "How many houses the city starts with.",
        Range{0, events::most_cars, "houses"});
    key("destination_every", destination_every, "The usual wait for a new destination. 0 means never.",
        any_wait);
    key("house_every", house_every, "The usual wait for a new house. 0 means never.", any_wait);
    key("expansion_every", expansion_every, "The usual wait until a destination upgrades. 0 means never.",
        any_wait);
    key("commute", commute, "The usual distance from a destination to its houses.",
        Range{2, limits::map_side, "tiles"});
    key("cars_per_house", cars_per_house, "How many cars each house has.", Range{1, 100, "cars"});
    key("level_off_week", level_off_week,
        "With a duration, the week in which the city and its demand stop growing.", Range{0, 1000, "from 0"});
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
    key("request_every", request_every, "A destination's usual wait between requests, at the start.",
        any_wait);
    key("weekly_rise", weekly_rise, "How much demand grows each week, as a share of the starting rate.",
        Range{0, 10});
    key("expanded_rate", expanded_rate, "The demand of an upgraded destination, against a plain one's.",
        Range{1, 10});
    key("crowded", crowded,
        "The open requests that start a destination's timer. It holds twice as many at most.",
        Range{1, 1000, "requests"});
    key("timer", timer,
        "How long a timer takes to fill. Once the crowd has gone, it runs back at double speed.",
        Range{1, 86'400});
    key("wind_back", wind_back, "What each delivery takes off the timer.", any_wait);
    key("stay", stay, "How long a car stays at a destination.", Range{0, 60});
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
    key("speed", speed, "The top speed on a road.", Range{0.3, 4, "tiles a second"});
    key("junction_speed", junction_speed, "The speed through a junction with no light or roundabout.",
        Range{0.1, 4, "tiles a second"});
    key("motorway_speed", motorway_speed, "The top speed on a motorway.", Range{0.3, 8, "tiles a second"});
    key("shortest_green", shortest_green, "The least time for which a light stays green.", Range{0.5, 600});
    key("longest_green", longest_green,
        "The most time for which a light stays green while a car waits at the red.", Range{0.5, 600});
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
    key("lines", lines, "How many rail lines run from west to east.", Range{0, 16, "lines"});
    key("stations", stations, "How many stations each line has.", Range{0, 16, "stations"});
    key("every", every, "The usual wait between trains. 0 means never.", any_wait);
    key("speed", speed, "A train's top speed.", Range{0.3, 8, "tiles a second"});
    key("length", length, "A train's length.", Range{1, 16, "tiles"});
    key("stop", stop, "How long a train halts at a station.", Range{0, 600});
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
    key("start_roads", start_roads, "How much road the player starts with.", Range{0, 1'000'000, "tiles"});
    key("start_bridges", start_bridges, "How many bridges the player starts with.",
        Range{0, 1000, "bridges"});
    key("weekly_roads", weekly_roads, "How much road the player gets each week.", Range{0, 100'000, "tiles"});
    key("offered", offered, "What each week's two offers are drawn from.");
    key("screen_time", screen_time, "How long the week-end screen stays up. 0 leaves it out.", Range{0, 60});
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
    key("camera", camera, "The usual wait between zooms and pans.", any_wait);
    key("pause", pause, "The usual wait between pauses.", any_wait);
    key("fast", fast, "The usual wait between spells at double speed.", any_wait);
    key("menu", menu, "The usual wait between visits to the menu.", any_wait);
    key("tree", tree, "The usual wait between felled trees.", any_wait);
    key("night", night, "The usual wait between switches of night mode.", any_wait);
    key("review", review, "The wait between the player's reviews of the network.", any_wait);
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
    key("enabled", enabled,
        "Whether the automatic player plays. Unless it is set, it does on any map but a drawn one.");
    key("skill", skill, "How quickly and how well the player builds.", Range{0, 1});
    key("draw_time", draw_time, "The time to draw one piece of road. 0 makes the player instant.",
        Range{0, 10});
    key("every", every, "How often the player does each of its habits. 0 means never.");
    key("night", night, "Who switches night mode.");
    key("dusk", dusk, "When night begins, if the clock decides.", Range{0, 23, "o'clock"});
    key("dawn", dawn, "When night ends, if the clock decides.", Range{0, 23, "o'clock"});
  }
};

struct GameSettings {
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
    key("map", map, "The land, and how many colour groups live on it.");
    key("growth", growth, "How buildings appear.");
    key("demand", demand, "How destinations ask for cars, and when the game is lost.");
    key("traffic", traffic, "How cars and lights behave.");
    key("trains", trains, "The railway.");
    key("upgrades", upgrades, "What the player is given to build with.");
    key("player", player, "The automatic player.");
    key("commands", commands, "Things to do at set times, to stage a scene.");
  }
};

}  // namespace crosstown::city
