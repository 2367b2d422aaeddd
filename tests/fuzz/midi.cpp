#include "radar/run.hpp"
#include "target.hpp"

void read_input(const std::string& input) {
  using namespace crosstown;
  const radar::Chart chart(midi::read_song(input), {radar::Track{}});
  chart.review(ignore_warning);
  radar::play(chart, {});
}
