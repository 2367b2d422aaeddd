// Turns one line of an event log into a value. Errors name the cause; the caller adds the place.
#pragma once

#include "events/event.hpp"
#include "events/log_header.hpp"

namespace crosstown::events {

LogHeader parse_header(std::string_view line);

struct ParsedLine {
  std::string type;
  Micros time;
  /// Empty if the type is not in the vocabulary.
  std::optional<Happening> what;
};

ParsedLine parse_event(std::string_view line);

NameList event_types();

}  // namespace crosstown::events
