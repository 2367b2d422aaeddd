// Writes events as JSON Lines.
#pragma once

#include "core/json_line.hpp"
#include "events/event.hpp"
#include "events/log_header.hpp"

namespace crosstown::events {

class LogWriter {
 public:
  LogWriter(ByteSink& sink, const LogHeader& header);

  void write(const Event& event);

 private:
  ByteSink& sink_;
  JsonLine line_;
};

/// Begins the event's line, for a writer that has fields to add.
JsonLine& describe(const Event& event, JsonLine& line);

}  // namespace crosstown::events
