// Events of what the player does.
#pragma once

#include <optional>

#include "events/fields.hpp"

namespace crosstown::events {

/// One piece of road is drawn.
struct Road {
  static constexpr std::string_view type = "road";
  Point from;
  Point to;

  static void fields(auto& self, auto& field) { stretch_fields(self, field); }
};

/// One piece of road is rubbed out. It is told again as `gone` once the last car has left.
struct Removal {
  static constexpr std::string_view type = "removal";
  Point from;
  Point to;
  bool gone = false;

  static void fields(auto& self, auto& field) {
    stretch_fields(self, field);
    field.optional("gone", self.gone);
  }
};

/// A tree is knocked over.
struct Felling {
  static constexpr std::string_view type = "tree";
  Point at;

  static void fields(auto& self, auto& field) { position_fields(self.at, field); }
};

/// The loose end of a motorway moves.
struct Drag {
  static constexpr std::string_view type = "drag";
  Point from;
  Point to;

  static void fields(auto& self, auto& field) { stretch_fields(self, field); }
};

enum class UpgradeKind { bridge, tunnel, light, roundabout, motorway };
constexpr auto names_of(UpgradeKind /*unused*/) {
  return name_array("bridge", "tunnel", "light", "roundabout", "motorway");
}

/// An upgrade is placed. Only a motorway ends somewhere else.
struct Upgrade {
  static constexpr std::string_view type = "upgrade";
  UpgradeKind kind = UpgradeKind::bridge;
  Point at;
  std::optional<MilliTiles> to_x;
  std::optional<MilliTiles> to_y;

  static void fields(auto& self, auto& field) {
    field.required("kind", self.kind);
    position_fields(self.at, field);
    field.optional("to_x", self.to_x);
    field.optional("to_y", self.to_y);
  }
};

/// The choice on the week-end screen.
struct Pick {
  static constexpr std::string_view type = "pick";
  UpgradeKind kind = UpgradeKind::bridge;
  int roads = 0;

  static void fields(auto& self, auto& field) {
    field.required("kind", self.kind);
    field.optional("roads", self.roads, Bounds{0, 1'000'000});
  }
};

/// The player starts or stops editing roads.
struct Edit {
  static constexpr std::string_view type = "edit";
  bool on = false;

  static void fields(auto& self, auto& field) { field.required("on", self.on); }
};

/// `follow` is the game's own move, to keep the playable area in view.
enum class CameraMove { follow, zoom, pan };
constexpr auto names_of(CameraMove /*unused*/) { return name_array("follow", "zoom", "pan"); }

struct Camera {
  static constexpr std::string_view type = "camera";
  Point centre;
  MilliTiles width;
  MilliTiles height;
  CameraMove move = CameraMove::follow;

  static void fields(auto& self, auto& field) {
    position_fields(self.centre, field);
    field.required("width", self.width, Bounds{1, 4 * limits::map_side});
    field.required("height", self.height, Bounds{1, 4 * limits::map_side});
    field.optional("move", self.move);
  }
};

enum class ScreenName { game, menu, week_end };
constexpr auto names_of(ScreenName /*unused*/) { return name_array("game", "menu", "week_end"); }

struct Screen {
  static constexpr std::string_view type = "screen";
  ScreenName name = ScreenName::game;

  static void fields(auto& self, auto& field) { field.required("name", self.name); }
};

enum class GameSpeed { paused, normal, fast };
constexpr auto names_of(GameSpeed /*unused*/) { return name_array("paused", "normal", "fast"); }

struct Speed {
  static constexpr std::string_view type = "speed";
  GameSpeed speed = GameSpeed::normal;

  static void fields(auto& self, auto& field) { field.required("speed", self.speed); }
};

struct Night {
  static constexpr std::string_view type = "night";
  bool on = false;

  static void fields(auto& self, auto& field) { field.required("on", self.on); }
};

}  // namespace crosstown::events
