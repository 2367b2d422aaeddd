// Checks or accepts a folder of golden cases, several at a time.
#pragma once

#include "diff/comparison.hpp"
#include "render/render.hpp"
#include "render/session.hpp"
#include "report/verdict.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::tools {

using report::Verdict;

/// An SVG grid of bars against each aspect's layers, in which what differs is marked.
std::string difference_picture(const std::string& title, const Account& now, const Comparison& comparison);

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
std::vector<Verdict> check_goldens(const GoldenRequest& request, const Messages& messages);
/// The verdicts are on the goldens as they were.
std::vector<Verdict> accept_goldens(const GoldenRequest& request, const Messages& messages);

}  // namespace crosstown::tools
