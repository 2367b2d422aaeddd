#include "goldens/case_limits.hpp"

#include <fmt/format.h>

namespace crosstown::tools {

namespace {

std::string largest_uses(const synth::SampleMemory& memory) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> uses;
  for (const auto& [instrument, bytes] : memory.uses) {
    if (uses.size() < most_named)
      uses.push_back(fmt::format("{} {:.2f} MB", instrument, synth::in_megabytes(bytes)));
  }
  return fmt::format("{}", fmt::join(uses, ", "));
}

}  // namespace

std::vector<std::string> broken_limits(const CaseLimits& allowed, const CaseRun& run) {
  std::vector<std::string> lines;
  if (allowed.peak_voices && run.peak_voices > *allowed.peak_voices)
    lines.push_back(
        fmt::format("the voices peak at {}, over the limit of {}", run.peak_voices, *allowed.peak_voices));
  const double megabytes = synth::in_megabytes(run.memory.bytes);
  if (allowed.memory_megabytes && megabytes > *allowed.memory_megabytes)
    lines.push_back(fmt::format("the samples take {} MB, over the limit of {} MB (most: {})", megabytes,
                                *allowed.memory_megabytes, largest_uses(run.memory)));
  return lines;
}

}  // namespace crosstown::tools
