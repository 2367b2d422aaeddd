#pragma once

// Plays a scenario's script through whole games, with no audio, to reach its late hooks.
#include <map>
#include <span>

#include "composer/arrangement.hpp"
#include "lint/walks.hpp"
#include "render/session.hpp"

namespace crosstown::lint {

/// Qualities that a script sets as its games are played, with the weeks in which they hold.
struct ScriptQualities {
  /// Those of the harmony, as they were when the set was first seen.
  composer::Settings settings;
  int first_week = 0;
  int last_week = 0;
  /// Those that the games made with it.
  Tally searches;
};

class QualityWatch {
 public:
  /// A script that makes up its qualities may never repeat a set.
  static constexpr std::size_t most_sets = 32;

  /// The qualities of these arrangements are the scenario's own, and are passed over.
  explicit QualityWatch(std::span<const composer::Arrangement> written);

  /// Null if the settings are not of a set that is kept.
  ScriptQualities* see(const composer::Settings& settings, int week);

  std::span<const ScriptQualities> sets() const { return sets_; }
  bool has_missed_some() const { return has_missed_some_; }

 private:
  std::vector<composer::Buckets> written_;
  std::vector<ScriptQualities> sets_;
  bool has_missed_some_ = false;
};

/// For example "Major and 2 more by day, Minor by night".
std::string qualities_text(const composer::Buckets& buckets);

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
