// Reads the values of music theory: notes, qualities and rhythms.
#pragma once

#include "scenario/reader.hpp"
#include "theory/quality.hpp"
#include "theory/rhythm.hpp"

namespace crosstown::scenario {

void read(const Field& field, theory::PitchClass& tone);
void read(const Field& field, std::vector<theory::Quality>& qualities);
void read(const Field& field, std::vector<theory::Rhythm>& rhythms);

}  // namespace crosstown::scenario
