// What a game can tell the music. docs/events.md describes each line of the log.
//
// Each event lists its own fields, and both the reader and the writer work from that list.
// A field with a Bounds must lie within it; an optional field keeps its default when a log leaves it out.
#pragma once

#include <string_view>

#include "core/id.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"

namespace crosstown::events {

using HouseId = Id<struct HouseKind>;
using DestinationId = Id<struct DestinationKind>;

/// Logs give distances in tiles.
using MilliTiles = Count<struct MilliTileUnit>;
inline constexpr MilliTiles one_tile{1000};

/// The centre of the top left tile is (0, 0), and y grows downward.
struct Point {
  MilliTiles x;
  MilliTiles y;
};

struct Bounds {
  int low;
  int high;
};

inline constexpr int hours_per_day = 24;
inline constexpr int days_per_week = 7;
inline constexpr Bounds group_bounds{0, limits::groups - 1};

void position_fields(auto& point, auto& field) {
  field.required("x", point.x);
  field.required("y", point.y);
}

struct Map {
  static constexpr std::string_view type = "map";
  int width = 0;
  int height = 0;

  static void fields(auto& self, auto& field) {
    field.required("width", self.width, Bounds{1, limits::map_side});
    field.required("height", self.height, Bounds{1, limits::map_side});
  }
};

/// A game hour begins. Weeks count from 0, and day 0 is Sunday.
struct Hour {
  static constexpr std::string_view type = "hour";
  int week = 0;
  int day = 0;
  int hour = 0;

  static void fields(auto& self, auto& field) {
    field.optional("week", self.week, Bounds{0, 1'000'000});
    field.optional("day", self.day, Bounds{0, days_per_week - 1});
    field.required("hour", self.hour, Bounds{0, hours_per_day - 1});
  }
};

struct House {
  static constexpr std::string_view type = "house";
  HouseId id;
  GroupId group{0};
  Point at;

  static void fields(auto& self, auto& field) {
    field.required("id", self.id);
    field.optional("group", self.group.value, group_bounds);
    position_fields(self.at, field);
  }
};

struct Destination {
  static constexpr std::string_view type = "destination";
  DestinationId id;
  GroupId group{0};
  Point at;

  static void fields(auto& self, auto& field) {
    field.required("id", self.id);
    field.optional("group", self.group.value, group_bounds);
    position_fields(self.at, field);
  }
};

/// One piece of road is drawn.
struct Road {
  static constexpr std::string_view type = "road";
  Point from;
  Point to;

  static void fields(auto& self, auto& field) {
    position_fields(self.from, field);
    field.required("to_x", self.to.x);
    field.required("to_y", self.to.y);
  }
};

/// A building can now be reached: a house from a destination of its group, or the reverse.
struct Connection {
  static constexpr std::string_view type = "connection";
  GroupId group{0};
  Point at;

  static void fields(auto& self, auto& field) {
    field.optional("group", self.group.value, group_bounds);
    position_fields(self.at, field);
  }
};

struct Request {
  static constexpr std::string_view type = "request";
  DestinationId destination;

  static void fields(auto& self, auto& field) { field.required("destination", self.destination); }
};

/// A request is served, which scores one.
struct Delivery {
  static constexpr std::string_view type = "delivery";
  DestinationId destination;
  CarId car;

  static void fields(auto& self, auto& field) {
    field.required("destination", self.destination);
    field.optional("car", self.car);
  }
};

enum class CarState { parked, driving, full_speed, nearly_there, held, at_junction, at_light };
constexpr auto names_of(CarState /*unused*/) {
  return name_array("parked", "driving", "full_speed", "nearly_there", "held", "at_junction", "at_light");
}

constexpr bool is_stopped(CarState state) {
  return state == CarState::held || state == CarState::at_junction || state == CarState::at_light;
}

/// Where a car is and what it is doing. Its first report introduces it.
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

enum class Ending { duration, game_over };
constexpr auto names_of(Ending /*unused*/) { return name_array("duration", "game_over"); }

struct End {
  static constexpr std::string_view type = "end";
  Ending reason = Ending::duration;

  static void fields(auto& self, auto& field) { field.optional("reason", self.reason); }
};

}  // namespace crosstown::events
