#include "core/error.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace crosstown {

std::string Place::text() const { return line > 0 ? fmt::format("{}:{}", source, line) : source; }

std::string system_reason() { return std::generic_category().message(errno); }

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 120;
  return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string printable(std::string_view text) {
  const std::string quoted = in_quotes(text);
  return quoted.size() == text.size() + 2 ? std::string(text) : quoted;
}

}  // namespace crosstown
