#include "serve/rate_limit.hpp"

#include <string_view>

#include "core/numbers.hpp"

namespace crosstown::tools {

namespace {

// The library's getter will not do, since a client can cut its text short with %00.
std::vector<std::string_view> forwarded_addresses(const httplib::Request& request) {
  std::vector<std::string_view> addresses;
  const auto [first, end] = request.headers.equal_range("X-Forwarded-For");
  for (auto header = first; header != end; ++header) {
    for (const std::string_view address : split(header->second, ",")) addresses.push_back(trimmed(address));
  }
  return addresses;
}

}  // namespace

// Each proxy adds the address that it saw after whatever it was sent, so the list is true from its end back
// to the first that is not a proxy's.
IpAddress RateLimit::client_of(const httplib::Request& request) const {
  IpAddress client = IpAddress::parse(request.remote_addr).value_or(IpAddress{});
  std::vector<std::string_view> forwarded = forwarded_addresses(request);
  for (; proxies_.contains(client) && !forwarded.empty(); forwarded.pop_back()) {
    const auto named = IpAddress::parse(forwarded.back());
    if (!named) break;
    client = *named;
  }
  return client;
}

bool RateLimit::admits(const httplib::Request& request) {
  const IpAddress network = client_of(request).network();
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - since_ >= std::chrono::minutes(1)) {
    counts_.clear();
    since_ = now;
  }
  return ++counts_[network] <= most_;
}

}  // namespace crosstown::tools
