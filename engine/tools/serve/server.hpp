// Serves the radar pages and their leaderboard over HTTP. docs/programming/leaderboard.md lists the calls.
#pragma once

#include <atomic>
#include <functional>
#include <set>
#include <string>

#include "serve/ip_address.hpp"
#include "serve/jukebox.hpp"

namespace crosstown::tools {

struct ServerOptions {
  std::string host = "127.0.0.1";
  /// 0 takes any that is free.
  int port = 8080;
  /// From one address.
  int posts_a_minute = 300;
  /// Whose X-Forwarded-For is believed. So is this machine's, if `host` keeps all others out.
  std::set<IpAddress> proxies;
};

/// Tells `on_listening` the port, and serves until `is_interrupted`. It answers the calls that it has begun.
void serve(const Jukebox& jukebox, Leaderboard& board, const ServerOptions& options,
           const std::function<void(int)>& on_listening, const std::atomic<bool>& is_interrupted);

/// Enters the runs of a file from `radar --scores` that are of these songs, and returns how many.
int import_scores(const std::filesystem::path& file, const Jukebox& jukebox, Leaderboard& board);

}  // namespace crosstown::tools
