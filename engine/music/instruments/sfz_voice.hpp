// What the terms of an SFZ region make of a note. Where the format leaves room, this does as sfizz does.
#pragma once

#include "instruments/articulation.hpp"
#include "instruments/sfz_terms.hpp"

namespace crosstown::instruments::sfz {

/// Its sources are the numbers of the region's LFOs.
inline constexpr Name lfo_numbers = "lfos";

/// Whether the note meets the region's conditions, beyond its key and its velocity.
bool plays_for(const Values& values);
void articulate(const Values& values, Articulation& articulation);
/// Whether a voice has room for all its LFOs.
bool has_room_for_wobbles(const Values& values);

}  // namespace crosstown::instruments::sfz
