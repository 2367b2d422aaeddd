// The first line of an event log.
#pragma once

#include <optional>
#include <string>

#include "core/random.hpp"
#include "events/duration.hpp"

namespace crosstown::events {

inline constexpr std::string_view log_format = "crosstown-events";
inline constexpr int log_version = 1;

/// With the seed and duration in the log, rendering it needs no flags to repeat the direct render.
struct LogHeader {
  std::string scenario;
  std::optional<Seed> seed;
  std::optional<Duration> duration;
};

}  // namespace crosstown::events
