// The window in which the user types.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace crosstown::platform {

bool errors_go_to_a_terminal();

/// While it lives, keys come one at a time and are not shown.
class Console {
 public:
  struct Size {
    int rows;
    int columns;
  };

  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  /// False unless standard output is a terminal that this process may use.
  bool is_there() const { return modes_ != nullptr; }
  std::optional<Size> size() const;
  /// As a VT100 sends them, so that an arrow is an escape code. It waits even with no terminal.
  std::string typed(std::chrono::milliseconds longest_wait);

 private:
  struct Modes;
  std::unique_ptr<Modes> modes_;
};

}  // namespace crosstown::platform
