// Events of cars, trains and signals. Speeds are distances a second of game time.
#pragma once

#include "city/events/fields.hpp"

namespace crosstown::events {

enum class CarState { parked, driving, full_speed, nearly_there, held, at_junction, at_light, gone };
constexpr auto names_of(CarState /*unused*/) {
  return name_array("parked", "driving", "full_speed", "nearly_there", "held", "at_junction", "at_light",
                    "gone");
}

constexpr bool is_stopped(CarState state) {
  return state == CarState::held || state == CarState::at_junction || state == CarState::at_light;
}

struct Car {
  static constexpr std::string_view type = "car";
  static constexpr std::string_view help =
      "Where a car is, and what it is doing. Its first report introduces it.";
  CarId id;
  GroupId group{0};
  CarState state = CarState::parked;
  Point at;
  MilliTiles per_second;

  void keep(auto& save) { save("id group state at speed", id, group, state, at, per_second); }

  void fields(FieldVisitor& field) {
    field.required("id", id, "What later events call it.");
    field.optional("group", group.value, "Its colour group, from 0.", group_bounds);
    field.required("state", state, "What it is doing. A car that is gone frees its id.");
    position_fields(at, field);
    field.optional("speed", per_second, "Its speed, in tiles a second of game time.");
  }
};

enum class TrainState { speeding_up, cruising, braking, stopped, gone };
constexpr auto names_of(TrainState /*unused*/) {
  return name_array("speeding_up", "cruising", "braking", "stopped", "gone");
}

struct Train {
  static constexpr std::string_view type = "train";
  static constexpr std::string_view help =
      "Where the front of a train is. Its first report brings it onto the map.";
  TrainId id;
  TrainState state = TrainState::cruising;
  Point at;
  MilliTiles per_second;

  void keep(auto& save) { save("id state at speed", id, state, at, per_second); }

  void fields(FieldVisitor& field) {
    field.required("id", id, "What later events call it.");
    field.optional("state", state, "What it is doing.");
    position_fields(at, field);
    field.required("speed", per_second, "Its speed, in tiles a second of game time.");
  }
};

struct LevelCrossing {
  static constexpr std::string_view type = "crossing";
  static constexpr std::string_view help = "A level crossing's barrier moves.";
  Point at;
  bool closed = false;

  void fields(FieldVisitor& field) {
    position_fields(at, field);
    field.required("closed", closed, "Whether the barrier is down.");
  }
};

enum class Axis : std::uint8_t { east_west, north_south };
constexpr auto names_of(Axis /*unused*/) { return name_array("east_west", "north_south"); }

struct Light {
  static constexpr std::string_view type = "light";
  static constexpr std::string_view help = "A traffic light changes.";
  Point at;
  Axis green = Axis::east_west;

  void fields(FieldVisitor& field) {
    position_fields(at, field);
    field.required("green", green, "The way that it turns green for.");
  }
};

}  // namespace crosstown::events
