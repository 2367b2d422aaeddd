// Errors that a user can act on. The message names the place and the cause.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace crosstown {

/// A file and line, or a flag with line 0.
struct Place {
  std::string source;
  std::int64_t line = 0;

  std::string text() const;
  /// The place and then the message, or only the message if there is no place.
  std::string before(std::string_view message) const;
};

struct Mistake {
  /// It begins with the place.
  std::string message;
  Place place;
  /// A name that it would go away with, if only that had been read.
  std::string needs;
  /// The names that it has kept from being read.
  std::vector<std::string> spoils;
};

/// One mistake or several, with a line of the message for each.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, std::string_view needs = {});
  explicit Error(std::vector<Mistake> mistakes);

  const std::vector<Mistake>& mistakes() const { return *mistakes_; }
  /// With the place, and then the dotted name of any key, before each message.
  Error at(const Place& place, std::string_view key = {}) const;

 private:
  std::shared_ptr<const std::vector<Mistake>> mistakes_;
};

/// The disk or a quota is full, so further work would fail in the same way.
class NoRoom : public Error {
 public:
  using Error::Error;
};

/// Gathers the mistakes of several pieces of work, so that a user hears of them all at once.
class Mistakes {
 public:
  /// `name` is that of what the work reads.
  void attempt(const auto& work, std::string_view name = {}) {
    try {
      work();
    } catch (const Error& fault) {
      add(fault, name);
    }
  }
  /// Leaves out a mistake that is known already, or that only follows from another.
  void add(const Error& fault, std::string_view spoils = {});
  bool is_empty() const { return found_.empty(); }
  /// In the order of the files.
  void throw_if_any();

 private:
  std::vector<Mistake> found_;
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
  throw Error(fmt::format(format, std::forward<Args>(args)...)).at(place);
}

/// Runs `work`, and adds the place to any Error that it throws.
template <class Work>
auto at_place(const Place& place, Work work) {
  try {
    return work();
  } catch (const Error& fault) {
    throw fault.at(place);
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
