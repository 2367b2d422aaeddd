// The state of a game. commands/commands.hpp has the ways to change it.
#pragma once

#include "city/sim/commands/commands.hpp"
#include "city/sim/connections.hpp"
#include "city/sim/traffic/lights.hpp"
#include "city/sim/traffic/railway.hpp"

namespace crosstown::city::sim {

/// How the game is being shown.
struct Console {
  events::Camera camera;
  events::ScreenName screen = events::ScreenName::game;
  events::GameSpeed speed = events::GameSpeed::normal;
  bool editing = false;
  bool night = false;
};

struct City {
  City(const GameSettings& chosen, Seed seed);
  City(const City&) = delete;
  City& operator=(const City&) = delete;

  /// Opens the land that a city of this age has, and returns whether there is more.
  bool widen_to(SimTicks age);
  /// Clears the closing roads that no car needs any more, and brings the connections up to date.
  void settle();
  /// A camera that shows this share of the playable area's width and height.
  events::Camera view(events::Point centre, Share size, events::CameraMove move) const;
  events::Camera overview(events::CameraMove move) const;

  const GameSettings& settings;
  Journal journal;
  Land land;
  Roads roads;
  std::vector<RemoveRoad> closing;
  Connections connections;
  Traffic traffic;
  Lights lights;
  std::vector<Railway> railways;
  Buildings buildings;
  Stock stock;
  Console console;

 private:
  void report_area();
  /// Returns whether the road has stopped closing, one way or the other.
  bool finish_closing(const RemoveRoad& road);
};

}  // namespace crosstown::city::sim
