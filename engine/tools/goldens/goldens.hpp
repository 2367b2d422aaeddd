// Checks or accepts a folder of golden cases, several at a time.
#pragma once

#include "goldens/golden_folder.hpp"
#include "render/render.hpp"
#include "report/verdict.hpp"

namespace crosstown::tools {

using report::Verdict;

struct GoldenRequest {
  std::filesystem::path folder = "golden";
  /// All of them, if empty.
  std::vector<std::string> cases;
  int jobs = 1;
  AudioOptions audio;
  /// Where a failed check leaves its render, residual and picture.
  std::optional<std::filesystem::path> keep;
  /// Accepts only the cases whose notes are unchanged.
  bool is_audio_only = false;
};

std::vector<GoldenFolder> chosen_folders(const GoldenRequest& request, const Assets& assets);

/// A verdict a case, in order of name. One case's error does not stop the others. It writes no golden.
std::vector<Verdict> check_goldens(const GoldenRequest& request, const Messages& messages);
/// The verdicts are on the goldens as they were. A case that was left as it is has the kind `refused`.
std::vector<Verdict> accept_goldens(const GoldenRequest& request, const Messages& messages);

}  // namespace crosstown::tools
