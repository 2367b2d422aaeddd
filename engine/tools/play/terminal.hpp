// The user's terminal, if standard output is one: single keys in, and a panel that is redrawn in place below
// all other text. The keys come from the terminal itself, since standard input may be a game's pipe.
#pragma once

#include <string>
#include <vector>

#include "core/platform/console.hpp"

namespace crosstown::tools {

/// The arrows and Enter are given as these.
namespace keys {
inline constexpr char up = 'k';
inline constexpr char down = 'j';
inline constexpr char left = 'h';
inline constexpr char right = 'l';
inline constexpr char enter = '\n';
}  // namespace keys

class Terminal {
 public:
  ~Terminal() { erase(); }

  bool is_there() const { return console_.is_there(); }
  platform::Console::Size size() const { return console_.size().value_or(platform::Console::Size{24, 80}); }
  /// Waits a moment for some, even with no terminal.
  std::string keys_pressed();
  void draw(const std::vector<std::string>& lines);
  /// Before anything else is printed.
  void erase();

 private:
  platform::Console console_;
  std::vector<std::string> drawn_;
};

}  // namespace crosstown::tools
