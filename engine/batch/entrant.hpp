#pragma once

// One scenario of a sweep.
#include <map>

#include "batch/request.hpp"

namespace crosstown::batch {

struct Setting {
  /// The same for every way of writing one value.
  std::uint64_t value_hash = 0;
  /// Empty for a default.
  std::string as_written;
};

struct Entrant {
  /// What the user called it.
  std::string source;
  /// It names the files of its runs.
  std::string stem;
  std::string name;
  std::string description;
  /// Every key, by its dotted name.
  std::map<std::string, Setting> settings;
  /// Of all that decides a run but its seed. An earlier run counts only if this is the same.
  std::string fingerprint;
  /// Why it did not load. Empty if it did.
  std::string error;

  std::string run_name(Seed seed) const { return fmt::format("{}-{}", stem, seed); }
};

/// Throws an Error if none loads, or if two would write the same files.
std::vector<Entrant> entrants_of(const BatchRequest& request, const Warn& warn);

}  // namespace crosstown::batch
