#pragma once

// Checks a scenario for what would stall its music, go unheard or break its script, without rendering audio.
#include "render/session.hpp"

namespace crosstown::lint {

struct Finding {
  std::string fault;
  std::vector<std::string> cures;
};

struct LintResult {
  /// Lines of text.
  std::string information;
  std::vector<Finding> findings;
  /// SVG, of the first count that stalls or else the first of all. Empty if it was not asked for.
  std::string picture;
};

LintResult lint(const tools::SessionRequest& request, bool wants_picture, const Warn& warn);

}  // namespace crosstown::lint
