// What differs between two accounts, in a musician's words.
#pragma once

#include <set>
#include <span>

#include "diff/account.hpp"

namespace crosstown::tools {

// Lines up two rows of items, so that one insertion is one difference.

/// One item has changed, or only one side has it.
struct Mismatch {
  const Item* was = nullptr;
  const Item* now = nullptr;
};

std::vector<Mismatch> align(std::span<const Item> was, std::span<const Item> now);

struct Difference {
  Aspect aspect;
  RowKey row;
  /// The start of its bar, if only the golden had it.
  double beat = 0;
  std::int64_t bar = 1;
  /// Such as "harmony went to G Dorian, was G Lydian".
  std::string what;
  std::string cause;

  std::string with_cause() const;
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
  Timeline timeline;
  std::map<double, std::string> sections;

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

}  // namespace crosstown::tools
