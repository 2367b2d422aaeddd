// Events of the map, the clock, buildings and demand.
#pragma once

#include "events/fields.hpp"

namespace crosstown::events {

struct Map {
  static constexpr std::string_view type = "map";
  int width = 0;
  int height = 0;

  static void fields(auto& self, auto& field) {
    field.required("width", self.width, Bounds{1, limits::map_side});
    field.required("height", self.height, Bounds{1, limits::map_side});
  }
};

enum class Ground : std::uint8_t { plain, water, mountain, tree, rail, station };
constexpr auto names_of(Ground /*unused*/) {
  return name_array("plain", "water", "mountain", "tree", "rail", "station");
}

struct Terrain {
  static constexpr std::string_view type = "terrain";
  Ground kind = Ground::plain;
  Point at;

  static void fields(auto& self, auto& field) {
    field.required("kind", self.kind);
    position_fields(self.at, field);
  }
};

/// The part of the map that may be built on, by its top left tile.
struct PlayableArea {
  static constexpr std::string_view type = "area";
  Point corner;
  Map size;

  static void fields(auto& self, auto& field) {
    position_fields(self.corner, field);
    Map::fields(self.size, field);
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

void building_fields(auto& self, auto& field) {
  field.required("id", self.id);
  field.optional("group", self.group.value, group_bounds);
  position_fields(self.at, field);
}

struct House {
  static constexpr std::string_view type = "house";
  HouseId id;
  GroupId group{0};
  Point at;

  static void fields(auto& self, auto& field) { building_fields(self, field); }
};

struct Destination {
  static constexpr std::string_view type = "destination";
  DestinationId id;
  GroupId group{0};
  Point at;

  static void fields(auto& self, auto& field) { building_fields(self, field); }
};

/// A destination grows, and will ask for more cars.
struct Expansion {
  static constexpr std::string_view type = "expansion";
  DestinationId destination;

  static void fields(auto& self, auto& field) { field.required("destination", self.destination); }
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

/// How full a crowded destination's timer is. Zero ends the warning.
struct Warning {
  static constexpr std::string_view type = "warning";
  DestinationId destination;
  Share fill;

  static void fields(auto& self, auto& field) {
    field.required("destination", self.destination);
    field.required("fill", self.fill);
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
