// The only ways to change a city. Growth, the player and a staged scene all act through them.
#pragma once

#include <deque>
#include <optional>
#include <variant>

#include "city/sim/buildings.hpp"

namespace crosstown::city::sim {

struct Build {
  Site site;
};

/// One piece, between tiles that share a side.
struct DrawRoad {
  Tile from;
  Tile to;
};

struct RemoveRoad {
  Tile from;
  Tile to;
};

struct PlaceLight {
  Tile tile;
};

struct PlaceRoundabout {
  Tile centre;
};

struct BuildMotorway {
  Tile from;
  Tile to;
};

struct Fell {
  Tile tile;
};

struct AddRequest {
  DestinationId destination;
};

struct SendTrain {
  int row = 0;
};

/// The events among them are gestures: each is its own report.
using Command = std::variant<Build, DrawRoad, RemoveRoad, PlaceLight, PlaceRoundabout, BuildMotorway, Fell,
                             AddRequest, SendTrain, events::Expansion, events::Drag, events::Edit,
                             events::Camera, events::Screen, events::Speed, events::Night>;

/// Why a command cannot be carried out. Empty if it can.
using Refusal = std::optional<std::string_view>;

struct City;

Refusal why_not(const City& city, const Command& command);
/// Carries the command out for free, unless it is refused.
Refusal apply(City& city, const Command& command);
/// Like `apply`, but pays from the player's stock.
Refusal buy(City& city, const Command& command);

// The road tiles and upgrades that the player holds, and what each command costs.

struct Stock {
  std::int64_t roads = 0;
  PerEnum<events::UpgradeKind, int> upgrades;

  void add(const Stock& other, int times = 1);
  bool covers(const Stock& price) const;
};

Stock price_of(const City& city, const Command& command);

struct Move {
  Command command;
  /// The listening time until the next move.
  Micros takes;
};

/// What the player means to do next.
using Plan = std::deque<Move>;

}  // namespace crosstown::city::sim
