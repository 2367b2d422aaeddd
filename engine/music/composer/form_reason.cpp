#include "composer/form_reason.hpp"

#include <fmt/ranges.h>

namespace crosstown::composer {

namespace {

std::string standing_of(double value, Interval range) {
  constexpr double open_end = 1e9;
  if (value < range.low) return fmt::format("under {}", range.low);
  if (value > range.high) return fmt::format("over {}", range.high);
  if (range.low == range.high) return fmt::format("{}", range.low);
  if (range.high == open_end) return fmt::format("{} or more", range.low);
  if (range.low == -open_end) return fmt::format("{} or less", range.high);
  return fmt::format("between {} and {}", range.low, range.high);
}

/// Every term of a condition that holds, and only those that fail of one that does not.
void add_clauses(const Condition& condition, const ParameterValues& values,
                 std::vector<std::string>& clauses) {
  for (const Condition::Term& term : condition.terms) {
    const double value = values[term.parameter];
    if (term.range.contains(value) == condition.holds(values))
      clauses.push_back(fmt::format("{} was {}", term.name, standing_of(value, term.range)));
  }
}

}  // namespace

FormReason reason_between(const Section* ended, const Section* holding, const ParameterValues& values) {
  std::vector<std::string> clauses;
  if (ended != nullptr) add_clauses(ended->until.is_empty() ? ended->when : ended->until, values, clauses);
  if (holding != nullptr)
    add_clauses(holding->when.holds(values) ? holding->when : holding->until, values, clauses);
  return {fmt::to_string(fmt::join(clauses, " and "))};
}

}  // namespace crosstown::composer
