#include "events/log_reader.hpp"

#include "events/line_parser.hpp"

namespace crosstown::events {

LogReader::LogReader(std::istream& input, std::string name, Warn warn)
    : lines_(input, std::move(name)), warn_(std::move(warn)) {
  const auto first = lines_.next();
  if (!first) fail("{}: the event log is empty", lines_.place().source);
  header_ = at_place(lines_.place(), [&] { return parse_header(*first); });
}

std::optional<Event> LogReader::next() {
  while (const auto line = lines_.next()) {
    if (auto event = at_place(lines_.place(), [&] { return read(*line); })) return event;
  }
  return std::nullopt;
}

std::optional<Event> LogReader::read(std::string_view line) {
  ParsedLine parsed = parse_event(line);
  if (!parsed.what) {
    skip_unknown(parsed.type);
    return std::nullopt;
  }
  if (parsed.time < time_) {
    fail("time runs backwards, from {} to {}", in_seconds(time_), in_seconds(parsed.time));
  }
  time_ = parsed.time;
  roster_.admit(*parsed.what);
  return Event{time_, lines_.place().line, *parsed.what};
}

void LogReader::skip_unknown(const std::string& type) {
  constexpr std::size_t most_warnings = 100;
  if (unknown_types_.size() == most_warnings || !unknown_types_.insert(type).second) return;
  const auto near = near_name(type, event_types());
  warn_(fmt::format("{}: skipping events of unknown type {}{}", lines_.place().text(), in_quotes(type),
                    near ? fmt::format("; did you mean \"{}\"?", *near) : ""));
}

}  // namespace crosstown::events
