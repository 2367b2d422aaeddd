// What a game can tell the music. docs/events.md describes each line of the log.
#pragma once

#include <variant>

#include "events/city_events.hpp"
#include "events/player_events.hpp"
#include "events/traffic_events.hpp"

namespace crosstown::events {

using Happening = std::variant<Map, Terrain, PlayableArea, Hour, House, Destination, Expansion, Connection,
                               Request, Delivery, Warning, End, Car, Train, LevelCrossing, Light, Road,
                               Removal, Felling, Drag, Upgrade, Pick, Edit, Camera, Screen, Speed, Night>;

}  // namespace crosstown::events
