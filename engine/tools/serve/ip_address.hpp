// An address of IPv4 or IPv6, in one form however it was spelled.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

namespace crosstown::tools {

struct IpAddress {
  /// Empty unless the text is an address in numbers, which a port may follow.
  static std::optional<IpAddress> parse(std::string_view text);

  /// What one subscriber has: an address of IPv4, or a whole /64 of IPv6.
  IpAddress network() const;
  auto operator<=>(const IpAddress&) const = default;

  /// IPv4 is mapped into IPv6.
  std::array<std::uint8_t, 16> bytes{};
};

}  // namespace crosstown::tools
