// The case.yaml of a golden.
#pragma once

#include <filesystem>

#include "core/node.hpp"
#include "core/random.hpp"
#include "events/duration.hpp"

namespace crosstown::tools {

struct Stretch {
  Micros from;
  Micros to;
};

/// Both are counted, and never timed, so a case passes or fails alike on every machine.
struct CaseLimits {
  std::optional<int> peak_voices;
  std::optional<double> memory_megabytes;
};

/// Its paths are ready to open.
struct GoldenCase {
  std::string scenario;
  std::optional<Seed> seed;
  std::optional<events::Duration> duration;
  /// Keys to lay over the scenario.
  Node overrides;
  std::optional<std::string> event_log;
  /// What to keep as FLAC.
  std::optional<Stretch> listen;
  CaseLimits limits;
};

GoldenCase load_case(const std::filesystem::path& path);

}  // namespace crosstown::tools
