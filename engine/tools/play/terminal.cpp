#include "play/terminal.hpp"

#include <fmt/format.h>
#include <array>
#include <cstdio>

namespace crosstown::tools {

std::string Terminal::keys_pressed() {
  constexpr std::chrono::milliseconds moment{10};
  const std::string typed = console_.typed(moment);
  std::string pressed;
  for (std::size_t at = 0; at < typed.size(); ++at) {
    if (typed[at] != '\x1b') {
      pressed += typed[at];
      continue;
    }
    // A special key is an escape, one of [ and O, perhaps some numbers, and a letter.
    at = std::min(typed.size(), typed.find_first_not_of("0123456789;", at + 2));
    if (at < typed.size() && typed[at] >= 'A' && typed[at] <= 'D')
      pressed += std::array{keys::up, keys::down, keys::right, keys::left}[typed[at] - 'A'];
  }
  return pressed;
}

// Wrapping is off meanwhile, so that a narrow window cannot upset the count of lines.
void Terminal::draw(const std::vector<std::string>& lines) {
  if (lines == drawn_) return;
  std::string text = drawn_.empty() ? "" : fmt::format("\x1b[{}A", drawn_.size());
  for (const std::string& line : lines) text += fmt::format("\r{}\x1b[K\n", line);
  std::fputs(fmt::format("\x1b[?7l{}\x1b[J\x1b[?7h", text).c_str(), stdout);
  std::fflush(stdout);
  drawn_ = lines;
}

void Terminal::erase() {
  if (is_there()) draw({});
}

}  // namespace crosstown::tools
