#include <sstream>

#include "city/sim/game.hpp"
#include "conductor/conductor.hpp"
#include "events/duration.hpp"
#include "events/event_log.hpp"
#include "support/staged.hpp"

namespace crosstown::events {
namespace {

std::string written(EventSource& source) {
  StringSink sink;
  LogWriter writer(sink, {});
  while (const auto event = source.next()) writer.write(*event);
  return sink.text;
}

std::string reread(const std::string& text, std::vector<std::string>* warnings = nullptr) {
  std::istringstream input(text);
  LogReader reader(input, "log", [&](const std::string& message) {
    REQUIRE(warnings != nullptr);
    warnings->push_back(message);
  });
  return written(reader);
}

std::string fault_in(const std::string& lines) {
  return error_of([&] { reread(log_header + lines); });
}

}  // namespace

TEST_CASE("event log: a whole game reads back as it was written") {
  const city::GameSettings settings;
  city::sim::Game game(settings, 5, city::sim::Stakes::endless);
  conductor::TimeLimit play(game, parse_duration("3w"), {});
  const std::string log = written(play);
  CHECK(log.size() > 100'000);
  CHECK((reread(log) == log));
}

TEST_CASE("event log: a BOM, CRLF, blank lines, integer times and unknown fields change nothing") {
  const std::string untidy = "\xEF\xBB\xBF" + log_header + "\r\n  \n" +
                             R"({"t":2, "mood":[1], "type":"hour", "hour":3})"
                             "\r\n\n";
  CHECK(reread(untidy) == reread(log_header + R"({"type":"hour","t":2.0,"hour":3})"));
}

TEST_CASE("event log: an unknown type warns once") {
  std::vector<std::string> warnings;
  reread(log_header + line(0, "reqest") + line(1, "reqest"), &warnings);
  REQUIRE(warnings.size() == 1);
  check_has(warnings[0], R"(log:2: skipping events of unknown type "reqest"; did you mean "request"?)");
}

TEST_CASE("event log: each fault names its line and cause") {
  check_has(fault_in(line(2, "hour", "'hour':1") + "\n" + line(1, "hour", "'hour':2")),
            "log:4: time runs backwards");
  check_has(fault_in(R"({"type":"hour","t":1,"ho)"), "log:2: the line is cut off");
  check_has(fault_in(line(0, "request", "'destination':4")), "log:2: unknown destination 4");
  check_has(fault_in(busy_destination(0, 0) + line(0, "delivery", "'destination':0,'car':9")),
            "log:3: unknown car 9");
  check_has(fault_in(busy_destination(0, 0) + busy_destination(0, 0)), "log:3: destination 0 already exists");
  check_has(fault_in(line(0, "hour")), "log:2: the field \"hour\" is missing");
  check_has(fault_in(line(0, "hour", "'hour':24")), "limit of 0 to 23");
  check_has(fault_in(car_line(0, 1, "parkd")), "did you mean \"parked\"");
  check_has(fault_in(line(90'000, "hour", "'hour':1")), "limit of 24 h");
  check_has(fault_in(std::string(70'000, '[')), "log:2: the line is past the limit of 64 KiB");
  check_has(error_of([] { reread(line(0, "hour", "'hour':1")); }), "log:1: the log must open with");
  check_has(error_of([] { reread(""); }), "empty");
  check_has(error_of([] { reread(std::string("\xFF\xFE{\0", 4)); }), "log:1: the file is UTF-16");
  const std::string hour = R"({"type":"hour","t":1,"hour":1})";
  check_has(fault_in(hour + '\0' + hour), "log:2: there is a NUL byte at column 31");
  std::string old_mac;
  while (old_mac.size() < 100'000) old_mac += hour + "\r";
  check_has(fault_in(old_mac), "log:2: lines end in a bare carriage return");
}

TEST_CASE("event log: the 20,001st car is refused") {
  std::string cars;
  for (int id = 0; id <= events::most_cars; ++id) cars += car_line(0, id, "parked");
  check_has(fault_in(cars), "log:20002: past the limit of 20000 cars");
}

}  // namespace crosstown::events
