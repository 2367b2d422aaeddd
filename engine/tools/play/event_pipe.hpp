// The lines that a running game writes, read on a thread of their own so that nothing else waits for them.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "events/line_parser.hpp"
#include "runtime/inbox.hpp"

namespace crosstown::tools {

class EventPipe {
 public:
  /// `name` is a named pipe, or - for standard input.
  explicit EventPipe(const std::string& name);

  /// Reads the first line, which must be a header. Empty until the game has written it.
  std::optional<events::LogHeader> header();
  /// Posts what has arrived and fits. A line that cannot be followed is a warning. The pipe's end ends the
  /// piece.
  void pour_into(runtime::Inbox& inbox, const Warn& warn);
  const events::Dialect& dialect() const { return dialect_; }

 private:
  struct Lines;
  /// Shared with the thread, which may be left waiting for a game that has nothing more to say.
  std::shared_ptr<Lines> lines_;
  events::Dialect dialect_;
  int warnings_ = 0;
};

}  // namespace crosstown::tools
