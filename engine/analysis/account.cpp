#include "analysis/account.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <cmath>

namespace crosstown::analysis {

// Four places tell any two ticks apart.
std::string beat_text(double beat) {
  return fmt::format("{}",
                     static_cast<double>(nearest_whole((std::fmod(beat, beats_per_bar) + 1) * 1e4)) / 1e4);
}

std::string hash_text(std::string_view bytes, int digits) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size())).substr(0, digits);
}

}  // namespace crosstown::analysis
