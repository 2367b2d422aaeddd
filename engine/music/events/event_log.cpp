#include "events/event_log.hpp"

#include "core/error.hpp"
#include "core/types.hpp"
#include "events/line_parser.hpp"

namespace crosstown::events {

namespace {

template <class Kind, class Key>
void introduce(std::set<Key>& known, const Kind& building) {
  constexpr std::size_t most = std::size_t{limits::map_side} * limits::map_side;
  if (known.contains(building.id)) fail("{} {} already exists", Kind::type, building.id.value);
  if (known.size() == most) fail("past the limit of {} {}s, one a tile of the largest map", most, Kind::type);
  known.insert(building.id);
}

template <class Kind, class Key>
void follow(std::set<Key>& known, const Kind& vehicle, int most) {
  if (vehicle.state == decltype(vehicle.state)::gone) return void(known.erase(vehicle.id));
  if (std::ssize(known) == most && !known.contains(vehicle.id))
    fail("past the limit of {} {}s at once; one that has left for good has the state \"gone\"", most,
         Kind::type);
  known.insert(vehicle.id);
}

}  // namespace

void Roster::admit(const Happening& what) {
  match(
      what, [&](const House& house) { introduce(houses_, house); },
      [&](const Destination& destination) { introduce(destinations_, destination); },
      [&](const Request& request) { require(request.destination); },
      [&](const Expansion& expansion) { require(expansion.destination); },
      [&](const Warning& warning) { require(warning.destination); },
      [&](const Train& train) { follow(trains_, train, limits::trains); },
      [&](const Delivery& delivery) {
        require(delivery.destination);
        if (delivery.car && !cars_.contains(delivery.car)) {
          fail("unknown car {}: a \"car\" line must introduce it first", delivery.car.value);
        }
      },
      [&](const Car& car) { follow(cars_, car, limits::cars); });
}

void Roster::require(DestinationId id) const {
  if (!destinations_.contains(id)) {
    fail("unknown destination {}: a \"destination\" line must introduce it first", id.value);
  }
}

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

namespace {

struct FieldWriter {
  JsonLine& line;

  void put(std::string_view key, MilliTiles value) { line.field(key, ratio(value, one_tile)); }
  /// Goldens hash these lines, and have always had a zero here.
  void put(std::string_view key, std::optional<MilliTiles> value) { put(key, value.value_or(MilliTiles{})); }
  void put(std::string_view key, Share value) { line.field(key, as_fraction(value)); }
  void put(std::string_view key, const auto& value) { line.field(key, value); }

  void others(const OwnFields& fields) {
    for (const auto& field : fields)
      std::visit([&](const auto& value) { line.own_field(field.first, value); }, field.second);
  }

  void required(std::string_view key, const auto& value, auto... /*help_and_bounds*/) { put(key, value); }
  void optional(std::string_view key, const auto& value, auto... /*help_and_bounds*/) { put(key, value); }
};

}  // namespace

LogWriter::LogWriter(ByteSink& sink, const LogHeader& header) : sink_(sink) {
  line_.begin("header").field("format", std::string(log_format)).field("version", log_version);
  line_.field("scenario", header.scenario);
  if (header.seed) line_.field("seed", *header.seed);
  if (header.duration) line_.field("duration", header.duration->text());
  line_.end(sink_);
}

void LogWriter::write(const Event& event) { describe(event, line_).end(sink_); }

JsonLine& describe(const Event& event, JsonLine& line) {
  std::visit(
      [&]<class Kind>(const Kind& what) {
        FieldWriter fields{line.begin(Kind::type).field("t", in_seconds(event.time))};
        Kind::fields(what, fields);
      },
      event.what);
  return line;
}

}  // namespace crosstown::events
