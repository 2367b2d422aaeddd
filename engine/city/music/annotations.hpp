// What the city adds to the timing log.
#pragma once

#include <charconv>
#include <string>

#include "city/events/events.hpp"
#include "score/cue.hpp"

namespace crosstown::city {

enum class HornReason { light, tailgating, impatient };
constexpr auto names_of(HornReason /*unused*/) { return name_array("light", "tailgating", "impatient"); }

/// On the note of a horn.
struct Honk final : score::Annotation {
  events::CarId car;
  /// The game's own id for it, unless that is its number.
  std::string alias;
  HornReason reason = HornReason::impatient;
  /// How long its driver had to wait first, in the game's time.
  Micros patience;

  void write(JsonLine& line) const override {
    // A game that mixes numbers with texts has some of its numbers as aliases too.
    int number = car.value;
    std::from_chars(alias.data(), alias.data() + alias.size(), number);
    if (alias.empty() || alias == std::to_string(number)) line.field("car", number);
    else line.field("car", alias);
    line.field("reason", reason).field("patience", in_seconds(patience));
  }
};

/// Once a game hour.
struct Report final : score::Annotation {
  int week = 0;
  int day = 0;
  int hour = 0;
  bool night = false;
  std::int64_t requests = 0;
  int cars = 0;
  int stopped = 0;
  std::int64_t score = 0;

  void write(JsonLine& line) const override {
    line.field("week", week).field("day", day).field("hour", hour).field("night", night);
    line.field("requests", requests).field("cars", cars).field("stopped", stopped).field("score", score);
  }
};

}  // namespace crosstown::city
