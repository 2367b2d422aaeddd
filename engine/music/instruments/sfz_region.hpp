// The parts of an SFZ region that are the same for every note: its keys, its loop, and what starts and stops
// it.
#pragma once

#include "instruments/instrument.hpp"
#include "instruments/sfz_terms.hpp"

namespace crosstown::instruments::sfz {

/// `pool` tells apart the headers that have each set a polyphony.
Region region_of(SoundFile file, const std::shared_ptr<const Zone>& zone, std::int64_t pool);

}  // namespace crosstown::instruments::sfz
