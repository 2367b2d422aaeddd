// Reads a log line by line, within the limit on a line's length.
#pragma once

#include <istream>
#include <optional>
#include <string>

#include "core/error.hpp"

namespace crosstown::events {

class LineReader {
 public:
  /// `name` is what errors call the input.
  LineReader(std::istream& input, std::string name);

  /// The next line that is not blank, valid until the next call.
  std::optional<std::string_view> next();
  const Place& place() const { return place_; }
  /// After an Error: whether there is no way on to another line.
  bool is_stuck() const { return input_.fail() && !input_.eof(); }

 private:
  std::istream& input_;
  std::string buffer_;
  Place place_;
};

}  // namespace crosstown::events
