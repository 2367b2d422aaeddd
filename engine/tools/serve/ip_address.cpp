#include "serve/ip_address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <string>

namespace crosstown::tools {

namespace {

// Some proxies write 192.0.2.1:50000, or [2001:db8::1]:50000. The system adds its interface to a link-local
// address, as in fe80::1%eth0.
std::string_view host_in(std::string_view text) {
  if (text.starts_with('[')) return text.substr(1, text.find(']') - 1);
  return text.substr(0, text.find(std::ranges::count(text, ':') == 1 ? ':' : '%'));
}

}  // namespace

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
  const std::string host(host_in(text));
  const bool is_ipv4 = host.find('.') < host.find(':');
  const std::string spelling = is_ipv4 ? "::ffff:" + host : host;
  IpAddress address;
  if (inet_pton(AF_INET6, spelling.c_str(), address.bytes.data()) != 1) return std::nullopt;
  return address;
}

IpAddress IpAddress::network() const {
  constexpr std::array<std::uint8_t, 12> ipv4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
  if (std::equal(ipv4_prefix.begin(), ipv4_prefix.end(), bytes.begin())) return *this;
  IpAddress first;
  std::copy_n(bytes.begin(), bytes.size() / 2, first.bytes.begin());
  return first;
}

}  // namespace crosstown::tools
