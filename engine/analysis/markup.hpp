// The forms of a comparison that other programs show: JUnit XML for CI, and a picture.
#pragma once

#include "analysis/comparison.hpp"

namespace crosstown::analysis {

struct Verdict {
  enum class Kind { same, different, error };

  std::string name;
  Kind kind = Kind::same;
  std::string headline;
  std::vector<std::string> details;
};

std::string junit_xml(std::span<const Verdict> verdicts);

/// An SVG grid of bars against each aspect's layers, in which what differs is marked.
std::string difference_picture(const std::string& title, const Account& now, const Comparison& comparison);

}  // namespace crosstown::analysis
