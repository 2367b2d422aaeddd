// Events of what the player does.
#pragma once

#include <optional>

#include "city/events/fields.hpp"

namespace crosstown::events {

struct Road {
  static constexpr std::string_view type = "road";
  static constexpr std::string_view help = "One piece of road is drawn.";
  Point from;
  Point to;

  void fields(FieldVisitor& field) { stretch_fields(*this, field); }
};

struct Removal {
  static constexpr std::string_view type = "removal";
  static constexpr std::string_view help = "One piece of road is rubbed out.";
  Point from;
  Point to;
  bool gone = false;

  void fields(FieldVisitor& field) {
    stretch_fields(*this, field);
    field.optional("gone", gone, "Whether the last car has now left it.");
  }
};

struct Felling {
  static constexpr std::string_view type = "tree";
  static constexpr std::string_view help = "A tree is knocked over.";
  Point at;

  void fields(FieldVisitor& field) { position_fields(at, field); }
};

struct Drag {
  static constexpr std::string_view type = "drag";
  static constexpr std::string_view help = "The loose end of a motorway moves.";
  Point from;
  Point to;

  void fields(FieldVisitor& field) { stretch_fields(*this, field); }
};

enum class UpgradeKind { bridge, tunnel, light, roundabout, motorway };
constexpr auto names_of(UpgradeKind /*unused*/) {
  return name_array("bridge", "tunnel", "light", "roundabout", "motorway");
}

struct Upgrade {
  static constexpr std::string_view type = "upgrade";
  static constexpr std::string_view help = "An upgrade is placed.";
  UpgradeKind kind = UpgradeKind::bridge;
  Point at;
  std::optional<MilliTiles> to_x;
  std::optional<MilliTiles> to_y;

  void fields(FieldVisitor& field) {
    field.required("kind", kind, "Which upgrade.");
    position_fields(at, field);
    field.optional("to_x", to_x, "The column of the far end.");
    field.optional("to_y", to_y, "The row of the far end.");
  }
};

struct Pick {
  static constexpr std::string_view type = "pick";
  static constexpr std::string_view help = "The player makes the choice at the end of a week.";
  UpgradeKind kind = UpgradeKind::bridge;
  int roads = 0;

  void fields(FieldVisitor& field) {
    field.required("kind", kind, "The upgrade that was chosen.");
    field.optional("roads", roads, "The road tiles that came with it.", Bounds{0, 1'000'000});
  }
};

struct Edit {
  static constexpr std::string_view type = "edit";
  static constexpr std::string_view help = "The player starts or stops editing roads.";
  bool on = false;

  void fields(FieldVisitor& field) { field.required("on", on, "Whether it begins."); }
};

/// `follow` is the game's own move, to keep the playable area in view.
enum class CameraMove { follow, zoom, pan };
constexpr auto names_of(CameraMove /*unused*/) { return name_array("follow", "zoom", "pan"); }

struct Camera {
  static constexpr std::string_view type = "camera";
  static constexpr std::string_view help = "The centre and size of the view change.";
  Point centre;
  MilliTiles width;
  MilliTiles height;
  CameraMove move = CameraMove::follow;

  void fields(FieldVisitor& field) {
    position_fields(centre, field);
    field.required("width", width, "The width of the view, in tiles.", Bounds{1, 4 * limits::map_side});
    field.required("height", height, "The height of the view, in tiles.", Bounds{1, 4 * limits::map_side});
    field.optional("move", move, "What moved it. The game's own move is follow.");
  }
};

enum class ScreenName { game, menu, week_end };
constexpr auto names_of(ScreenName /*unused*/) { return name_array("game", "menu", "week_end"); }

struct Screen {
  static constexpr std::string_view type = "screen";
  static constexpr std::string_view help = "Another screen opens.";
  ScreenName name = ScreenName::game;

  void fields(FieldVisitor& field) { field.required("name", name, "Which screen."); }
};

enum class GameSpeed { paused, normal, fast };
constexpr auto names_of(GameSpeed /*unused*/) { return name_array("paused", "normal", "fast"); }

struct Speed {
  static constexpr std::string_view type = "speed";
  static constexpr std::string_view help = "The game's speed changes.";
  GameSpeed speed = GameSpeed::normal;

  void fields(FieldVisitor& field) { field.required("speed", speed, "The new speed."); }
};

struct Night {
  static constexpr std::string_view type = "night";
  static constexpr std::string_view help = "Night mode begins or ends.";
  bool on = false;

  void fields(FieldVisitor& field) { field.required("on", on, "Whether it begins."); }
};

}  // namespace crosstown::events
