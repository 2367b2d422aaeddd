// A stamped event, and the stream that a game or a log gives them through.
#pragma once

#include <optional>
#include <variant>

#include "core/time.hpp"
#include "events/vocabulary.hpp"

namespace crosstown::events {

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
  /// Times never decrease. Empty when there are no more.
  virtual std::optional<Event> next() = 0;
};

}  // namespace crosstown::events
