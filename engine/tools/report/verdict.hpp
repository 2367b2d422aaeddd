// Whether each thing that was checked has passed, and that as JUnit XML for a CI server.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace crosstown::report {

struct Verdict {
  /// From the best to the worst.
  enum class Kind { same, over_limit, different, refused, error };

  std::string name;
  Kind kind = Kind::same;
  std::string headline;
  std::vector<std::string> details;
  /// Whether its details end by saying what to do.
  bool has_advice = false;

  bool is_failure() const { return kind != Kind::same && kind != Kind::error; }
};

std::string junit_xml(std::span<const Verdict> verdicts, std::string_view class_name);

}  // namespace crosstown::report
