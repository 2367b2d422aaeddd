// Events of the map, the clock, buildings and demand.
#pragma once

#include <limits>

#include "city/events/fields.hpp"

namespace crosstown::events {

struct Map {
  static constexpr std::string_view type = "map";
  static constexpr std::string_view help = "The size of the map. Without it, the scenario's is taken.";
  static constexpr bool sets_origin = true;
  int width = 0;
  int height = 0;

  void fields(FieldVisitor& field) {
    field.required("width", width, "The width, in tiles.", Bounds{1, limits::map_side});
    field.required("height", height, "The height, in tiles.", Bounds{1, limits::map_side});
  }
};

enum class Ground : std::uint8_t { plain, water, mountain, tree, rail, station };
constexpr auto names_of(Ground /*unused*/) {
  return name_array("plain", "water", "mountain", "tree", "rail", "station");
}

struct Terrain {
  static constexpr std::string_view type = "terrain";
  static constexpr std::string_view help = "What one tile is.";
  Ground kind = Ground::plain;
  Point at;

  void fields(FieldVisitor& field) {
    field.required("kind", kind, "Its ground.");
    position_fields(at, field);
  }
};

struct PlayableArea {
  static constexpr std::string_view type = "area";
  static constexpr std::string_view help = "The part of the map that may be built on, by its top left tile.";
  Point corner;
  Map size;

  void fields(FieldVisitor& field) {
    position_fields(corner, field);
    size.fields(field);
  }
};

struct Hour {
  static constexpr std::string_view type = "hour";
  static constexpr std::string_view help = "A game hour begins.";
  int week = 0;
  int day = 0;
  int hour = 0;

  void fields(FieldVisitor& field) {
    field.optional("week", week, "The week, from 0.", Bounds{0, 1'000'000});
    field.optional("day", day, "The day of the week. 0 is Sunday.", Bounds{0, days_per_week - 1});
    field.required("hour", hour, "The hour of the day.", Bounds{0, hours_per_day - 1});
  }
};

void building_fields(auto& self, FieldVisitor& field) {
  field.required("id", self.id, "What later events call it.");
  field.optional("group", self.group.value, "Its colour group, from 0.", group_bounds);
  position_fields(self.at, field);
}

struct House {
  static constexpr std::string_view type = "house";
  static constexpr std::string_view help = "A house is built.";
  HouseId id;
  GroupId group{0};
  Point at;

  void fields(FieldVisitor& field) { building_fields(*this, field); }
};

struct Destination {
  static constexpr std::string_view type = "destination";
  static constexpr std::string_view help = "A destination opens.";
  DestinationId id;
  GroupId group{0};
  Point at;

  void fields(FieldVisitor& field) { building_fields(*this, field); }
};

struct Expansion {
  static constexpr std::string_view type = "expansion";
  static constexpr std::string_view help = "A destination upgrades, and will ask for more cars.";
  DestinationId destination;

  void fields(FieldVisitor& field) { field.required("destination", destination, "The destination's id."); }
};

struct Connection {
  static constexpr std::string_view type = "connection";
  static constexpr std::string_view help = "A building can now reach a partner of its group.";
  GroupId group{0};
  Point at;

  void fields(FieldVisitor& field) {
    field.optional("group", group.value, "Its colour group, from 0.", group_bounds);
    position_fields(at, field);
  }
};

struct Request {
  static constexpr std::string_view type = "request";
  static constexpr std::string_view help = "A destination asks for a car.";
  DestinationId destination;

  void fields(FieldVisitor& field) { field.required("destination", destination, "The destination's id."); }
};

struct Delivery {
  static constexpr std::string_view type = "delivery";
  static constexpr std::string_view help = "A request is served, which scores one.";
  DestinationId destination;
  CarId car;

  void fields(FieldVisitor& field) {
    field.required("destination", destination, "The destination's id.");
    field.optional("car", car, "The car's id.");
  }
};

struct Warning {
  static constexpr std::string_view type = "warning";
  static constexpr std::string_view help = "A crowded destination's timer moves.";
  DestinationId destination;
  Share fill;

  void fields(FieldVisitor& field) {
    field.required("destination", destination, "The destination's id.");
    field.required("fill", fill, "How full it is, from 0 to 1. It holds until the next, and 0 ends it.");
  }
};

/// In the order of their tables of ids.
enum class IdKind { house, destination, car, train };
constexpr auto names_of(IdKind /*unused*/) { return name_array("house", "destination", "car", "train"); }

/// The music counts in numbers, so this goes before whatever a game introduces by any other id.
struct Alias {
  static constexpr std::string_view type = "alias";
  static constexpr std::string_view help = "The game has another id for what the next line introduces.";
  IdKind kind = IdKind::car;
  int number = 0;
  std::string text;

  void fields(FieldVisitor& field) {
    field.required("kind", kind, "What it is.");
    field.required("number", number, "Its id in this log.", Bounds{0, std::numeric_limits<int>::max()});
    field.required("text", text, "Its id in the game.");
  }
};

struct Gone {
  static constexpr std::string_view type = "gone";
  static constexpr std::string_view help = "A building or a vehicle is removed, which frees its id.";
  HouseId house;
  DestinationId destination;
  CarId car;
  TrainId train;

  void fields(FieldVisitor& field) {
    field.optional("house", house, "A house's id.");
    field.optional("destination", destination, "A destination's id. Its open requests go with it.");
    field.optional("car", car, "A car's id.");
    field.optional("train", train, "A train's id.");
  }
};

}  // namespace crosstown::events
