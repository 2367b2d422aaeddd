#include <sstream>

#include "composer/composer.hpp"
#include "events/log_reader.hpp"
#include "events/timed_play.hpp"
#include "target.hpp"

// Whatever the reader lets through, the composer must be able to play.
void read_input(const std::string& input) {
  using namespace crosstown;
  struct Deaf final : score::Player {
    void play(const score::Cue& /*cue*/) override {}
  } player;
  std::istringstream log(input);
  events::LogReader reader(log, "log", ignore_warning);
  events::TimedPlay play(reader, events::Duration{seconds(12)}, ignore_warning);
  composer::Composer composer({}, {}, 1, {}, player);
  while (const auto event = play.next()) composer.hear(*event);
}
