// Reads the authored notes of the metro style.
#pragma once

#include "scenario/music_values.hpp"

namespace crosstown::scenario {

void read(const Field& field, composer::Sequences& sequences);
void read(const Field& field, composer::WrittenChord& chord);
void read(const Field& field, composer::MetroSettings& metro);

}  // namespace crosstown::scenario
