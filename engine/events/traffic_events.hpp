// Events of cars, trains and signals. Speeds are distances a second of game time.
#pragma once

#include "events/fields.hpp"

namespace crosstown::events {

enum class CarState { parked, driving, full_speed, nearly_there, held, at_junction, at_light, gone };
constexpr auto names_of(CarState /*unused*/) {
  return name_array("parked", "driving", "full_speed", "nearly_there", "held", "at_junction", "at_light",
                    "gone");
}

constexpr bool is_stopped(CarState state) {
  return state == CarState::held || state == CarState::at_junction || state == CarState::at_light;
}

/// Where a car is and what it is doing. Its first report introduces it, and `gone` frees its id.
struct Car {
  static constexpr std::string_view type = "car";
  CarId id;
  GroupId group{0};
  CarState state = CarState::parked;
  Point at;
  MilliTiles per_second;

  static void fields(auto& self, auto& field) {
    field.required("id", self.id);
    field.optional("group", self.group.value, group_bounds);
    field.required("state", self.state);
    position_fields(self.at, field);
    field.optional("speed", self.per_second);
  }
};

enum class TrainState { speeding_up, cruising, braking, stopped, gone };
constexpr auto names_of(TrainState /*unused*/) {
  return name_array("speeding_up", "cruising", "braking", "stopped", "gone");
}

/// Where the front of a train is. It enters the map with its first report, and leaves as `gone`.
struct Train {
  static constexpr std::string_view type = "train";
  TrainId id;
  TrainState state = TrainState::cruising;
  Point at;
  MilliTiles per_second;

  static void fields(auto& self, auto& field) {
    field.required("id", self.id);
    field.optional("state", self.state);
    position_fields(self.at, field);
    field.required("speed", self.per_second);
  }
};

struct LevelCrossing {
  static constexpr std::string_view type = "crossing";
  Point at;
  bool closed = false;

  static void fields(auto& self, auto& field) {
    position_fields(self.at, field);
    field.required("closed", self.closed);
  }
};

enum class Axis : std::uint8_t { east_west, north_south };
constexpr auto names_of(Axis /*unused*/) { return name_array("east_west", "north_south"); }

/// A traffic light changes.
struct Light {
  static constexpr std::string_view type = "light";
  Point at;
  Axis green = Axis::east_west;

  static void fields(auto& self, auto& field) {
    position_fields(self.at, field);
    field.required("green", self.green);
  }
};

}  // namespace crosstown::events
