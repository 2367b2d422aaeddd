#include "events/log_writer.hpp"

namespace crosstown::events {
namespace {

struct FieldWriter {
  JsonLine& line;

  void required(std::string_view key, MilliTiles value) { line.field(key, ratio(value, one_tile)); }
  /// Goldens hash these lines, and have always had a zero here.
  void required(std::string_view key, std::optional<MilliTiles> value) {
    required(key, value.value_or(MilliTiles{}));
  }
  void required(std::string_view key, Share value) { line.field(key, as_fraction(value)); }
  void required(std::string_view key, const auto& value, Bounds /*unused*/) { required(key, value); }
  void required(std::string_view key, const auto& value) { line.field(key, value); }
  void optional(std::string_view key, const auto&... value) { required(key, value...); }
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
