// A stamped event, and the stream that a game or a log gives them through.
#pragma once

#include <optional>
#include <variant>

#include "core/time.hpp"
#include "events/city_events.hpp"
#include "events/player_events.hpp"
#include "events/score_events.hpp"
#include "events/traffic_events.hpp"

namespace crosstown::events {

// What a game can tell the music. docs/programming/events.md describes each line of the log.

// A save tells them by their places here, so a new one goes last.
using Happening = std::variant<Map, Terrain, PlayableArea, Hour, House, Destination, Expansion, Connection,
                               Request, Delivery, Warning, End, Car, Train, LevelCrossing, Light, Road,
                               Removal, Felling, Drag, Upgrade, Pick, Edit, Camera, Screen, Speed, Night,
                               Parameter, Signal, Setting, SectionCall, Gone, ScenarioCall, Pause>;

/// A line of the event log, from 1. The header is line 1.
using LineNumber = std::int64_t;

struct Event {
  Micros time;
  /// Where the event stands in its log, or would if one were written.
  LineNumber line = 0;
  Happening what;

  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&what);
  }
};

class EventSource {
 public:
  virtual ~EventSource() = default;
  /// Times never decrease. Empty when there are no more, or from a live game when none is waiting.
  virtual std::optional<Event> next() = 0;
  /// Says which stretch is composed next. A live game then gives only what is due in it, stamped within it.
  virtual void begin_stretch(Micros /*from*/, Micros /*until*/) {}
};

}  // namespace crosstown::events
