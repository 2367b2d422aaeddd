// Plays a game with no music, and writes its event log.
#pragma once

#include <filesystem>

#include "render/session.hpp"

namespace crosstown::tools {

struct SimulateResult {
  Micros length;
  std::int64_t events = 0;
  std::int64_t score = 0;
  bool game_over = false;
  std::filesystem::path file;
};

SimulateResult simulate(const SessionRequest& request, const std::optional<std::filesystem::path>& output,
                        const Observer& observer = {});

}  // namespace crosstown::tools
