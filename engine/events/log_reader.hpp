// Streams the events of a log, from this program or another game. Errors give the line number.
#pragma once

#include <set>

#include "events/event.hpp"
#include "events/line_reader.hpp"
#include "events/log_header.hpp"
#include "events/roster.hpp"

namespace crosstown::events {

class LogReader final : public EventSource {
 public:
  /// Reads the header. `name` is what messages call the input.
  LogReader(std::istream& input, std::string name, Warn warn);

  const LogHeader& header() const { return header_; }
  std::optional<Event> next() override;

 private:
  std::optional<Event> read(std::string_view line);
  void skip_unknown(const std::string& type);

  LineReader lines_;
  Warn warn_;
  LogHeader header_;
  Roster roster_;
  Micros time_;
  std::set<std::string> unknown_types_;
};

}  // namespace crosstown::events
