#pragma once

// Seeded walks with the composer's own harmony. They show what the network alone cannot: the voicings, and
// how many of them the limit on tension refuses.
#include "lint/eras.hpp"
#include "theory/voicing.hpp"

namespace crosstown::lint {

struct Tally {
  int searches = 0;
  int timeouts = 0;

  void add(const score::HarmonyChange& change) {
    ++searches;
    timeouts += change.outcome == score::Outcome::timeout ? 1 : 0;
  }
  double share() const { return searches == 0 ? 0 : static_cast<double>(timeouts) / searches; }
  bool is_stalling() const { return timeouts > 1 && 2 * timeouts >= searches; }
};

struct Voicing {
  double roughness = 0;
  std::string scale;
  theory::Window window;
};

struct Walks {
  /// One an era.
  std::vector<Tally> tallies;
  /// The roughest first, and each of another scale.
  std::vector<Voicing> roughest;
};

Walks walk(const composer::Settings& settings, int groups, std::span<const Bucket> buckets,
           std::span<const Era> eras);

}  // namespace crosstown::lint
