// The case.yaml of a golden.
#pragma once

#include <filesystem>

#include "core/random.hpp"
#include "core/settings.hpp"
#include "events/duration.hpp"
#include "scenario/explore_keys.hpp"

namespace crosstown::tools {

struct Stretch {
  Micros from;
  Micros to;

  void keys(auto& key) {
    key("from", from, "Where the clip starts.", Range{0, 86'400});
    key("to", to, "Where the clip ends.", Range{0, 86'400});
  }
};

struct CaseLimits : scenario::Budget {
  std::vector<scenario::FaultName> never;

  void keys(auto& key) {
    Budget::keys(key);
    key("never", never, "Findings of crosstown explore that the case must not show.");
  }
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

  void keys(auto& key) {
    ReadApart set;
    key("scenario", scenario, "A built-in name, or a path from this file.");
    key("seed", seed, "The seed, in place of the scenario's.");
    key("duration", duration, "How long to play, in place of the scenario's duration.");
    key("set", set, "Keys to lay over the scenario.");
    key("events", event_log, "An event log to play in place of the simulation.");
    key("listen", listen, "A stretch of up to 30 s to keep as FLAC.");
    key("limits", limits,
        "The most voices and memory that the case may use, and the faults that it must not have.");
  }
};

GoldenCase load_case(const std::filesystem::path& path);

}  // namespace crosstown::tools
