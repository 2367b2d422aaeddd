#include <sstream>

#include "events/duration.hpp"
#include "events/event_log.hpp"
#include "runtime/runtime.hpp"
#include "target.hpp"

// Whatever the reader lets through, the composer must be able to play.
void read_input(const std::string& input) {
  using namespace crosstown;
  std::istringstream log(input);
  events::LogReader reader(log, "log", ignore_warning);
  conductor::TimeLimit events(reader, events::Duration{seconds(12)}, ignore_warning);
  const scenario::Scenario city;
  runtime::Runtime(city, events, {}).compose_until(SampleRate{}.frames(one_minute));
}
