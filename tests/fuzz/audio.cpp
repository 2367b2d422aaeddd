#include "instruments/audio_reader.hpp"
#include "target.hpp"

void read_input(const std::string& input) {
  crosstown::instruments::AudioReader reader("input", input);
  reader.read({4096});
  reader.seek({reader.position().count / 2});
  reader.read({512});
}
