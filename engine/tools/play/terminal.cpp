#include "play/terminal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <array>
#include <cstdio>

namespace crosstown::tools {

struct Terminal::Modes {
  int descriptor;
  termios before{};
};

// A job in the background would be stopped for touching the terminal, so it prints plain lines.
Terminal::Terminal() {
  if (isatty(STDOUT_FILENO) == 0 || tcgetpgrp(STDOUT_FILENO) != getpgrp()) return;
  Modes modes{open("/dev/tty", O_RDWR | O_CLOEXEC)};
  if (modes.descriptor < 0 || tcgetattr(modes.descriptor, &modes.before) != 0) return;
  termios by_key = modes.before;
  by_key.c_lflag &= ~tcflag_t{ICANON | ECHO};
  by_key.c_cc[VMIN] = by_key.c_cc[VTIME] = 0;
  by_key.c_cc[VSUSP] = _POSIX_VDISABLE;
  tcsetattr(modes.descriptor, TCSANOW, &by_key);
  modes_ = std::make_unique<Modes>(modes);
}

Terminal::~Terminal() {
  if (!is_there()) return;
  erase();
  tcsetattr(modes_->descriptor, TCSANOW, &modes_->before);
  close(modes_->descriptor);
}

int Terminal::height() const {
  constexpr int usual = 24;
  winsize size{};
  return ioctl(modes_->descriptor, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 ? size.ws_row : usual;
}

std::string Terminal::keys_pressed() {
  constexpr int wait_milliseconds = 10;
  pollfd keyboard{is_there() ? modes_->descriptor : -1, POLLIN};
  if (poll(&keyboard, 1, wait_milliseconds) <= 0) return "";
  std::array<char, 256> bytes{};
  const std::string_view typed(bytes.data(),
                               std::max<ssize_t>(0, ::read(keyboard.fd, bytes.data(), bytes.size())));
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
