#include "instruments/sfz.hpp"

#include "on_disk.hpp"
#include "target.hpp"

// A region whose sample is "input" finds a file.
void read_input(const std::string& input) {
  using namespace crosstown;
  for (const instruments::Region& region :
       instruments::load_sfz(Assets(), on_disk(input), ignore_warning).regions) {
    instruments::Articulation articulation;
    region.articulate(articulation, {});
  }
}
