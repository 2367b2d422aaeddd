// Renders one golden case in memory, and gives its account.
#pragma once

#include "diff/account.hpp"
#include "goldens/golden_case.hpp"
#include "render/render.hpp"
#include "render/session.hpp"

namespace crosstown::tools {

struct CaseRun {
  Account account;
  /// The stretch to listen to, interleaved, on the steps of 16-bit audio.
  std::vector<float> clip;
  int peak_voices = 0;
  synth::SampleMemory memory;
};

SessionRequest request_for(const GoldenCase& golden);
CaseRun run_case(const GoldenCase& golden, const AudioOptions& options, const Messages& messages);

}  // namespace crosstown::tools
