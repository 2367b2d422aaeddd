#include "midi/song.hpp"
#include "target.hpp"

void read_input(const std::string& input) { crosstown::midi::read_song(input); }
