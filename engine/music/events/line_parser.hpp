// Turns one line of an event log into a value. Errors name the cause; the caller adds the place.
#pragma once

#include <optional>
#include <string>

#include "core/random.hpp"
#include "events/dialect.hpp"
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
  /// As for --set.
  std::vector<std::string> assignments;
  /// A live performance goes on past a fault, so its render must too.
  bool is_lenient = false;
  /// A copy of the scenario as it was when the music began, by its path from the log.
  std::string opening;
  /// A live engine wrote it. With no duration, it ends with its last whole line.
  bool is_live = false;
  /// For a live engine that went on from a save: the state of the music, and how many lines after the header
  /// hold it.
  std::string save;
  int save_lines = 0;

  /// With the seed and the duration among them.
  std::vector<std::string> all_assignments() const;
};

LogHeader parse_header(std::string_view line, Dialect& dialect);
/// Gives its part of the save.
std::string parse_save_line(std::string_view line);

struct ParsedLine {
  std::string type;
  /// As the game gave it.
  double stamp = 0;
  /// Empty if the type is not in the vocabulary.
  std::optional<Payload> what;
  /// What a lenient reading changed.
  std::vector<std::string> repairs;
  /// Fields that the type does not have.
  std::vector<std::string> strangers;
};

/// With `is_lenient`, a wrong optional field keeps its default, and a place is brought onto the map.
ParsedLine parse_event(std::string_view line, Dialect& dialect, bool is_lenient);
/// The same for an event that never was text.
ParsedLine parse_event(std::string_view type, double stamp, const OwnFields& fields, Dialect& dialect);

std::vector<std::string_view> event_types();

}  // namespace crosstown::events
