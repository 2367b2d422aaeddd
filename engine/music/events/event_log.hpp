// An event log, in and out.
#pragma once

#include <set>

#include "core/text_formats.hpp"
#include "events/event.hpp"
#include "events/line_parser.hpp"
#include "events/line_reader.hpp"

namespace crosstown::events {

// Remembers which ids a log has introduced, and refuses events that contradict it.

class Roster {
 public:
  /// Throws an Error for an unknown or repeated id, or one too many, and then nothing has changed.
  void admit(const Happening& what);

 private:
  void require(DestinationId id) const;

  std::set<HouseId> houses_;
  std::set<DestinationId> destinations_;
  std::set<CarId> cars_;
  std::set<TrainId> trains_;
};

// Streams the events of a log, from this program or another game. Errors give the line number.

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
