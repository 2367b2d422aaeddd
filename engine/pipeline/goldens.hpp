// Checks or accepts a folder of golden cases, several at a time.
#pragma once

#include "analysis/markup.hpp"
#include "pipeline/play.hpp"
#include "pipeline/studio.hpp"

namespace crosstown::pipeline {

struct GoldenRequest {
  std::filesystem::path folder = "golden";
  /// All of them, if empty.
  std::vector<std::string> cases;
  int jobs = 1;
  AudioOptions audio;
  /// Where a failed check leaves its render, residual and picture.
  std::optional<std::filesystem::path> keep;
};

/// A verdict a case, in order of name. One case's error does not stop the others. It writes no golden.
std::vector<analysis::Verdict> check_goldens(const GoldenRequest& request, const Messages& messages);
/// The verdicts are on the goldens as they were.
std::vector<analysis::Verdict> accept_goldens(const GoldenRequest& request, const Messages& messages);

}  // namespace crosstown::pipeline
