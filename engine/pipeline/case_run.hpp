// Renders one golden case in memory, and gives its account.
#pragma once

#include "analysis/account.hpp"
#include "pipeline/play.hpp"
#include "pipeline/studio.hpp"
#include "scenario/golden_case.hpp"

namespace crosstown::pipeline {

struct CaseRun {
  analysis::Account account;
  /// The stretch to listen to, interleaved, on the steps of 16-bit audio.
  std::vector<float> clip;
};

PlayRequest request_for(const scenario::GoldenCase& golden);
CaseRun run_case(const scenario::GoldenCase& golden, const AudioOptions& options, const Messages& messages);

}  // namespace crosstown::pipeline
