// Sums up audio: a hash, a level and a coarse spectrum for each bar of each track that sounds.
#pragma once

#include <span>

#include "analysis/account.hpp"

namespace crosstown::analysis {

/// `bar` counts from 1, and `samples` are its interleaved stereo frames at 48 kHz. Silence adds nothing.
void add_fingerprint(Account& account, std::int64_t bar, std::string_view track,
                     std::span<const float> samples);

}  // namespace crosstown::analysis
