#pragma once

// Plays a scenario's script through whole games, with no audio, to reach its late hooks.
#include <map>

#include "lint/script_qualities.hpp"
#include "lint/walks.hpp"
#include "render/session.hpp"

namespace crosstown::lint {

struct ScriptFailure {
  std::string message;
  /// The flags with which `render` meets it too.
  std::string flags;
};

struct Rehearsal {
  int games = 0;
  int latest_week = 0;
  /// Each different one, once.
  std::vector<ScriptFailure> failures;
  Tally searches;
  /// The script's own searches, by the count that it asked for.
  std::map<int, Tally> asked;
};

Rehearsal rehearse(const tools::SessionRequest& request, QualityWatch& qualities);

}  // namespace crosstown::lint
