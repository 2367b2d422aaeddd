// What differs between two accounts, in a musician's words.
#pragma once

#include <set>
#include <span>

#include "analysis/account.hpp"

namespace crosstown::analysis {

struct Difference {
  Aspect aspect;
  RowKey row;
  /// The start of its bar, if only the golden had it.
  double beat = 0;
  /// Such as "harmony went to G Dorian, was G Lydian".
  std::string what;
  std::string cause;
};

struct AspectResult {
  Aspect aspect;
  std::int64_t differences = 0;
  std::optional<Difference> first;
  /// The rows that differ.
  std::set<RowKey> rows;

  /// The layers or other voices among those rows.
  std::vector<std::string> layers() const;
};

struct Comparison {
  std::vector<AspectResult> aspects;
  double bpm = 72;

  /// The earliest, in the earliest stage that differs. Empty if nothing does.
  std::optional<Difference> first() const;
  /// Such as "bar 14 beat 3 (0:45.0): harmony went to G Dorian, was G Lydian; horns and rhythm unchanged".
  std::string headline() const;
  /// A line for each aspect that differs.
  std::vector<std::string> details() const;
  std::string place_text(double beat) const;
};

/// "traffic", "notes" or "audio".
std::string_view stage_of(Aspect aspect);
Comparison compare(const Account& was, const Account& now, std::span<const Aspect> aspects = all_aspects);

}  // namespace crosstown::analysis
