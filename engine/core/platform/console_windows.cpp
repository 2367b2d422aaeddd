#ifdef _WIN32

#include "core/platform/console.hpp"

#include <array>
#include <span>

#include "core/platform/windows.hpp"

namespace crosstown::platform {

namespace {

bool is_console(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

std::string as_sent_by_terminal(const KEY_EVENT_RECORD& key) {
  constexpr wchar_t past_ascii = 128;
  switch (key.wVirtualKeyCode) {
    case VK_UP: return "\x1b[A";
    case VK_DOWN: return "\x1b[B";
    case VK_RIGHT: return "\x1b[C";
    case VK_LEFT: return "\x1b[D";
    case VK_RETURN: return "\n";
    default: break;
  }
  const wchar_t letter = key.uChar.UnicodeChar;
  return letter > 0 && letter < past_ascii ? std::string(1, static_cast<char>(letter)) : "";
}

}  // namespace

bool errors_go_to_a_terminal() { return is_console(STD_ERROR_HANDLE); }

/// Key events are never shown, so no mode has to change.
struct Console::Modes {
  Handle keyboard;
};

Console::Console() {
  if (!is_console(STD_OUTPUT_HANDLE)) return;
  Handle keyboard =
      owned(CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                        OPEN_EXISTING, 0, nullptr));
  if (keyboard) modes_ = std::make_unique<Modes>(std::move(keyboard));
}

Console::~Console() = default;

std::optional<Console::Size> Console::size() const {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen) == 0) return std::nullopt;
  return Size{screen.srWindow.Bottom - screen.srWindow.Top + 1,
              screen.srWindow.Right - screen.srWindow.Left + 1};
}

std::string Console::typed(std::chrono::milliseconds longest_wait) {
  const auto wait = static_cast<DWORD>(longest_wait.count());
  if (!is_there()) Sleep(wait);
  if (!is_there() || WaitForSingleObject(modes_->keyboard.get(), wait) != WAIT_OBJECT_0) return "";
  std::array<INPUT_RECORD, 64> events{};
  DWORD count = 0;
  ReadConsoleInputW(modes_->keyboard.get(), events.data(), events.size(), &count);
  std::string text;
  for (const INPUT_RECORD& event : std::span(events).first(count)) {
    if (event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown != 0)
      text += as_sent_by_terminal(event.Event.KeyEvent);
  }
  return text;
}

}  // namespace crosstown::platform

#endif
