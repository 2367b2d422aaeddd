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

}  // namespace crosstown::events
