// Turns one line of an event log into a value. Errors name the cause; the caller adds the place.
#pragma once

#include <optional>
#include <string>

#include "core/random.hpp"
#include "events/duration.hpp"
#include "events/event.hpp"

namespace crosstown::events {

// The first line of an event log.

inline constexpr std::string_view log_format = "crosstown-events";
inline constexpr int log_version = 1;

/// With the seed and duration in the log, rendering it needs no flags to repeat the direct render.
struct LogHeader {
  std::string scenario;
  std::optional<Seed> seed;
  std::optional<Duration> duration;
};

LogHeader parse_header(std::string_view line);

struct ParsedLine {
  std::string type;
  Micros time;
  /// Empty if the type is not in the vocabulary.
  std::optional<Happening> what;
};

ParsedLine parse_event(std::string_view line);

NameList event_types();
/// Each type of event, with its fields.
std::vector<Declaration> event_declarations();

}  // namespace crosstown::events
