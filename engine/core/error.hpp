// Errors that a user can act on. The message names the place and the cause.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace crosstown {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The disk or a quota is full, so further work would fail in the same way.
class NoRoom : public Error {
 public:
  using Error::Error;
};

/// A file and line, or a flag with line 0.
struct Place {
  std::string source;
  std::int64_t line = 0;
  /// Tells apart the values of one line, once a tree has been numbered from 1.
  int serial = 0;

  std::string text() const;
  /// The place and then the message, or only the message if there is no place.
  std::string before(std::string_view message) const;
};

/// An Error whose message begins with its place.
class PlacedError : public Error {
 public:
  PlacedError(const Place& place, std::string_view cause)
      : Error(place.before(cause)), serial_(place.serial) {}
  int serial() const { return serial_; }

 private:
  int serial_;
};

/// Several mistakes, with a line of the message for each.
class Errors : public Error {
 public:
  using Error::Error;
};

/// Receives what is worth telling but does not stop the work.
using Warn = std::function<void(const std::string&)>;

inline void ignore_warning(const std::string& /*message*/) {}

/// Where a piece of work sends its text.
struct Messages {
  Warn warn = ignore_warning;
  /// Receives what a script prints.
  Warn print = warn;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail_at(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
  throw PlacedError(place, fmt::format(format, std::forward<Args>(args)...));
}

/// Runs `work`, and adds the place to any Error that it throws.
template <class Work>
auto at_place(const Place& place, Work work) {
  try {
    return work();
  } catch (const Error& fault) {
    fail_at(place, "{}", fault.what());
  }
}

/// What `errno` holds, in words.
std::string system_reason();
/// Throws "cannot `deed`" with the reason in `errno`, as NoRoom if that is the reason.
[[noreturn]] void fail_to(std::string_view deed);

/// A user's text in quotes, shortened and with control characters escaped, so it is safe on a terminal.
std::string in_quotes(std::string_view text);

/// The same with no quotes, unless it has something to escape.
std::string printable(std::string_view text);

}  // namespace crosstown
