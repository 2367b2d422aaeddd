// Reads an SFZ instrument. docs/composing/sfz.md lists the opcodes that it follows.
#pragma once

#include "instruments/instrument.hpp"

namespace crosstown::instruments {

/// Checks that each sample is there, and decodes none. Other opcodes are named in one warning, which is an
/// Error if the instrument is silent without them. `program` is for the regions that ask for one.
Instrument load_sfz(const Assets& assets, const std::filesystem::path& path, const Warn& warn,
                    int program = 0);

}  // namespace crosstown::instruments
