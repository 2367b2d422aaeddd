// Counts each client's posts by the minute. Any thread may call.
#pragma once

#include <httplib.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "serve/ip_address.hpp"

namespace crosstown::tools {

class RateLimit {
 public:
  RateLimit(int most, std::set<IpAddress> proxies) : most_(most), proxies_(std::move(proxies)) {}

  int most() const { return most_; }
  /// Counts the request against its client: the one who connected, or the one whom one of the proxies names.
  bool admits(const httplib::Request& request);

 private:
  IpAddress client_of(const httplib::Request& request) const;

  int most_;
  std::set<IpAddress> proxies_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
  std::map<IpAddress, std::int64_t> counts_;
};

}  // namespace crosstown::tools
