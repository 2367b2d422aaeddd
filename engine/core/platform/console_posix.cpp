#ifndef _WIN32

#include "core/platform/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace crosstown::platform {

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

struct Console::Modes {
  int descriptor;
  termios before{};
};

// A job in the background would be stopped for touching the terminal, so it prints plain lines.
Console::Console() {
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

Console::~Console() {
  if (!is_there()) return;
  tcsetattr(modes_->descriptor, TCSANOW, &modes_->before);
  close(modes_->descriptor);
}

std::optional<Console::Size> Console::size() const {
  winsize window{};
  if (ioctl(modes_->descriptor, TIOCGWINSZ, &window) != 0 || window.ws_row == 0 || window.ws_col == 0)
    return std::nullopt;
  return Size{window.ws_row, window.ws_col};
}

std::string Console::typed(std::chrono::milliseconds longest_wait) {
  pollfd keyboard{is_there() ? modes_->descriptor : -1, POLLIN};
  if (poll(&keyboard, 1, static_cast<int>(longest_wait.count())) <= 0) return "";
  std::array<char, 256> bytes{};
  const ssize_t count = ::read(keyboard.fd, bytes.data(), bytes.size());
  return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(0, count))};
}

}  // namespace crosstown::platform

#endif
