#include "events/event_log.hpp"

#include <absl/strings/escaping.h>
#include <algorithm>

#include "core/error.hpp"
#include "core/types.hpp"
#include "events/line_parser.hpp"

namespace crosstown::events {

LogReader::LogReader(std::istream& input, std::string name, Warn warn, bool is_lenient)
    : lines_(input, std::move(name)),
      interpreter_([this, warn](const std::string& message) { warn(lines_.place().before(message)); },
                   limits::audio_length),
      warn_(std::move(warn)) {
  const auto first = lines_.next();
  if (!first) fail("{}: the event log is empty", lines_.place().source);
  header_ = at_place(lines_.place(), [&] { return parse_header(*first, interpreter_.dialect); });
  header_.is_lenient |= is_lenient;
  for (int left = header_.save_lines; left > 0; --left) {
    const auto line = lines_.next();
    header_.save += at_place(lines_.place(), [&] { return parse_save_line(line.value_or("{}")); });
  }
  if (StateContext context; header_.save_lines > 0)
    at_place(lines_.place(), [&] {
      load_state(header_.save, context, [this](State& state) { state.field("rules", interpreter_); });
    });
  if (header_.is_lenient) interpreter_.repair = [this](const std::string& what) { note_repair(what); };
}

std::optional<Event> LogReader::next() {
  while (ready_.empty()) {
    try {
      const auto line = lines_.next();
      if (!line) return std::nullopt;
      at_place(lines_.place(), [&] { read(*line); });
    } catch (const Error& fault) {
      if (!header_.is_lenient || lines_.is_stuck()) throw;
      note_repair("a line was skipped", fault.what());
    }
  }
  Event event = std::move(ready_.front());
  ready_.erase(ready_.begin());
  return event;
}

void LogReader::read(std::string_view line) {
  constexpr std::size_t most_warnings = 100;
  ParsedLine parsed = parse_event(line, interpreter_.dialect, header_.is_lenient);
  if (parsed.what) return interpreter_.admit(std::move(parsed), lines_.place().line, ready_);
  if (unknown_types_.size() == most_warnings || !unknown_types_.insert(parsed.type).second) return;
  const auto near = near_name(parsed.type, event_types());
  warn_(fmt::format("{}: skipping events of unknown type {}{}", lines_.place().text(), in_quotes(parsed.type),
                    near ? fmt::format("; did you mean \"{}\"?", *near) : ""));
}

void LogReader::note_repair(const std::string& what, const std::string& first) {
  auto found = std::ranges::find(repairs_, what, &Repair::what);
  if (found == repairs_.end())
    found = repairs_.insert(found, {what, first.empty() ? lines_.place().text() : first});
  ++found->count;
}

void LogReader::report_repairs() {
  for (const Repair& repair : std::exchange(repairs_, {}))
    warn_(fmt::format("{}, {} at {}", repair.what,
                      repair.count == 1 ? "once," : fmt::format("{} times, first", repair.count),
                      repair.first));
}

namespace {

struct FieldWriter final : FieldVisitor {
  explicit FieldWriter(JsonLine& its_line) : line(its_line) {}

  void visit(const EventField& field, Value value) override {
    std::visit([&](const auto* slot) { put(field.key, *slot); }, value);
  }

  void put(std::string_view key, MilliTiles value) { line.field(key, ratio(value, one_tile)); }
  /// Goldens hash these lines, and have always had a zero here.
  void put(std::string_view key, std::optional<MilliTiles> value) { put(key, value.value_or(MilliTiles{})); }
  void put(std::string_view key, Share value) { line.field(key, as_fraction(value)); }
  void put(std::string_view key, Choice choice) { line.field(key, PlainWord{choice.names[choice.index]}); }
  void put(std::string_view key, Thing thing) { line.field(key, Id<Thing>{thing.id}); }
  void put(std::string_view key, const auto& value) { line.field(key, value); }
  void put(std::string_view /*key*/, const OwnFields& fields) {
    for (const auto& field : fields)
      std::visit([&](const auto& value) { line.own_field(field.first, value); }, field.second);
  }

  JsonLine& line;
};

}  // namespace

LogWriter::LogWriter(ByteSink& sink, const LogHeader& header) : sink_(sink) {
  line_.begin("header").field("format", std::string(log_format)).field("version", log_version);
  line_.field("scenario", header.scenario);
  if (header.seed) line_.field("seed", *header.seed);
  if (header.duration) line_.field("duration", header.duration->text());
  if (!header.assignments.empty()) line_.field("assignments", header.assignments);
  if (header.is_lenient) line_.field("lenient", true);
  if (header.is_live) line_.field("live", true);
  if (!header.opening.empty()) line_.field("opening", header.opening);
  // No line may have more than 64 KiB.
  constexpr std::size_t part_bytes = 45'000;
  if (!header.save.empty())
    line_.field("save_lines", static_cast<int>((header.save.size() + part_bytes - 1) / part_bytes));
  line_.end(sink_);
  for (std::size_t start = 0; start < header.save.size(); start += part_bytes)
    line_.begin("save").field("base64", absl::Base64Escape(header.save.substr(start, part_bytes))).end(sink_);
}

void LogWriter::write(const Event& event) { describe(event, line_).end(sink_); }

JsonLine& describe(const Event& event, JsonLine& line) {
  FieldWriter fields(line.begin(event.what.kind().type).field("t", in_seconds(event.time)));
  event.what.show_fields(fields);
  return line;
}

}  // namespace crosstown::events
