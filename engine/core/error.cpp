#include "core/error.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "core/platform/file_system.hpp"

namespace crosstown {

std::string Place::text() const { return line > 0 ? fmt::format("{}:{}", source, line) : source; }

std::string Place::before(std::string_view message) const {
  return source.empty() ? std::string(message) : fmt::format("{}: {}", text(), message);
}

std::string system_reason() { return std::generic_category().message(errno); }

void fail_to(std::string_view deed) {
  const bool has_no_room = platform::means_no_room(errno);
  const std::string reason = system_reason();
  const std::string message = fmt::format("cannot {}: {}", deed, reason);
  has_no_room ? throw NoRoom(message) : throw Error(message);
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 120;
  return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string printable(std::string_view text) {
  const std::string quoted = in_quotes(text);
  return quoted.size() == text.size() + 2 ? std::string(text) : quoted;
}

}  // namespace crosstown
