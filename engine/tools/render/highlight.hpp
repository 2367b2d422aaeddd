// Finds the fullest and most varied passage of a piece.
#pragma once

#include "render/survey.hpp"

namespace crosstown::tools {

struct Highlight {
  BarRange bars;
  /// A sentence.
  std::string reason;
};

/// The whole bars that come nearest to `length`. Of equal passages, the earliest wins.
Highlight find_highlight(const Survey& survey, const events::Duration& length);

}  // namespace crosstown::tools
