// Reads an SFZ instrument. docs/composing/libraries.md lists the opcodes that it follows.
#pragma once

#include "instruments/instrument.hpp"

namespace crosstown::instruments {

/// Checks that each sample is there, and decodes none. Other opcodes are named in one warning.
Instrument load_sfz(const Assets& assets, const std::filesystem::path& path, const Warn& warn);

}  // namespace crosstown::instruments
