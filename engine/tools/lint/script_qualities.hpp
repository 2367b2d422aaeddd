// The qualities that a script sets as its games are played, with the weeks in which each set holds.
#pragma once

#include <span>

#include "composer/arrangement.hpp"
#include "lint/walks.hpp"

namespace crosstown::lint {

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

}  // namespace crosstown::lint
