// Seeded walks of a network with the composer's own searches, and all that lint learns of a network.
#pragma once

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

struct Examination {
  Examination(composer::Settings music, int voices, Weeks span = {});

  composer::Settings settings;
  int groups;
  Weeks weeks;
  Network network;
  std::vector<Era> eras;
  /// Of the walks, one an era.
  std::vector<Tally> tallies;
  /// The roughest first, and each of another scale.
  std::vector<Voicing> roughest;
};

}  // namespace crosstown::lint
