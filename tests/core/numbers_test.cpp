#include "core/numbers.hpp"

#include "core/names.hpp"
#include "events/duration.hpp"
#include "support/check.hpp"

namespace crosstown {

TEST_CASE("numbers: every way to write a time") {
  for (const char* text : {"90", "90s", "1.5m", "1:30", "0:01:30", " 90 S ", "90000ms", "0.025h"}) {
    CAPTURE(text);
    CHECK(parse_time(text) == seconds(90));
  }
  for (const char* text : {"", "s", "-1", "1:60", "nan", "inf", "1m30", "ten"}) {
    check_has(error_of([&] { parse_time(text); }), "expected a time");
  }
  check_has(error_of([] { parse_time("24.01h"); }), "limit of 24 h");
}

TEST_CASE("numbers: a duration reads back from its own text") {
  for (const char* text : {"2w", "0.000123", "24h", "1:30"}) {
    const events::Duration duration = events::parse_duration(text);
    CHECK(events::parse_duration(duration.text()) == duration);
  }
  check_has(error_of([] { events::parse_duration("0"); }), "longer than zero");
  check_has(error_of([] { events::parse_duration("700w"); }), "limit of 24 h");
}

TEST_CASE("numbers: fractions and percentages, but no decimal comma") {
  CHECK(parse_number("3/4", 0, 1) == 0.75);
  CHECK(parse_number("50%", 0, 1) == 0.5);
  CHECK(parse_whole("010", 0, 99) == 10);
  check_has(error_of([] { parse_number("0,5", 0, 1); }), "decimals with a point");
  check_has(error_of([] { parse_number("1/0", 0, 1); }), "expected a number");
  check_has(error_of([] { parse_whole("1.5", 0, 9); }), "whole number");
}

TEST_CASE("numbers: a seed is any unsigned 64-bit integer") {
  CHECK(parse_seed("18446744073709551615") == UINT64_MAX);
  for (const char* text : {"18446744073709551616", "-1", "", "1e3"})
    check_has(error_of([&] { parse_seed(text); }), "from 0 to");
}

TEST_CASE("names: case and separators are ignored, and a slip gets a suggestion") {
  CHECK(same_name("Son_Clave", "son clave"));
  check_has(unknown_name("key", "tmepo", name_array("key", "tempo")), "did you mean \"tempo\"");
  check_has(unknown_name("key", "zzzzzzzz", name_array("key", "tempo")), "the choices are key, tempo");
  CHECK(in_quotes("\x1b[2J").find('\x1b') == std::string::npos);
}

}  // namespace crosstown
