// An event log, in and out.
#pragma once

#include <set>

#include "core/text_formats.hpp"
#include "events/event.hpp"
#include "events/interpreter.hpp"
#include "events/line_parser.hpp"
#include "events/line_reader.hpp"

namespace crosstown::events {

// Streams the events of a log, from this program or another game. Errors give the line number.

class LogReader final : public EventSource {
 public:
  /// Reads the header. `name` is what messages call the input.
  LogReader(std::istream& input, std::string name, Warn warn, bool is_lenient = false);

  const LogHeader& header() const { return header_; }
  std::optional<Event> next() override;

  /// Gives one warning for each kind of repair that has been made since the last call.
  void report_repairs();

 private:
  struct Repair {
    std::string what;
    std::string first;
    std::int64_t count = 0;
  };

  void read(std::string_view line);
  void note_repair(const std::string& what, const std::string& first = "");

  LineReader lines_;
  Interpreter interpreter_;
  Warn warn_;
  LogHeader header_;
  std::vector<Event> ready_;
  std::vector<Repair> repairs_;
  std::set<std::string> unknown_types_;
};

// Writes events as JSON Lines.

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
