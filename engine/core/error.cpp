#include "core/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/names.hpp"
#include "core/platform/file_system.hpp"

namespace crosstown {

static std::string lines_of(const std::vector<Mistake>& mistakes) {
  std::string text;
  for (const Mistake& one : mistakes) text += (text.empty() ? "" : "\n") + one.message;
  return text;
}

std::string Place::text() const { return line > 0 ? fmt::format("{}:{}", source, line) : source; }

std::string Place::before(std::string_view message) const {
  return source.empty() ? std::string(message) : fmt::format("{}: {}", text(), message);
}

Error::Error(const std::string& message, std::string_view needs)
    : Error(std::vector<Mistake>{{.message = message, .needs = std::string(needs)}}) {}

Error::Error(std::vector<Mistake> mistakes)
    : std::runtime_error(lines_of(mistakes)),
      mistakes_(std::make_shared<const std::vector<Mistake>>(std::move(mistakes))) {}

Error Error::at(const Place& place, std::string_view key) const {
  std::vector<Mistake> placed = mistakes();
  for (Mistake& one : placed) {
    one.message = place.before(Place{std::string(key)}.before(one.message));
    one.place = place;
  }
  return Error(std::move(placed));
}

void Mistakes::add(const Error& fault, std::string_view spoils) {
  constexpr std::size_t most_told = 40;
  for (Mistake next : fault.mistakes()) {
    const auto is_needed = [&](const std::string& name) { return same_name(name, next.needs); };
    auto told = std::ranges::find_if(found_, [&](const Mistake& earlier) {
      return earlier.message == next.message || std::ranges::any_of(earlier.spoils, is_needed);
    });
    if (told == found_.end())
      told = found_.size() < most_told ? found_.insert(told, std::move(next)) : told - 1;
    if (!spoils.empty()) told->spoils.emplace_back(spoils);
  }
}

// A flag has no line, and comes after the files.
void Mistakes::throw_if_any() {
  std::ranges::stable_sort(found_, {}, [](const Mistake& one) {
    return std::tuple(one.place.line == 0, one.place.source, one.place.line);
  });
  if (!is_empty()) throw Error(std::exchange(found_, {}));
}

std::string system_reason() { return std::generic_category().message(errno); }

void fail_to(std::string_view deed) {
  const bool has_no_room = platform::means_no_room(errno);
  const std::string reason = system_reason();
  const std::string message = fmt::format("cannot {}: {}", deed, reason);
  if (has_no_room) throw NoRoom(message);
  throw Error(message);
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
