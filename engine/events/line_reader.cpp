#include "events/line_reader.hpp"

#include "core/limits.hpp"
#include "core/numbers.hpp"

namespace crosstown::events {

// The buffer also has room for a carriage return and getline's terminator.
LineReader::LineReader(std::istream& input, std::string name)
    : input_(input), buffer_(limits::log_line_bytes + 2, '\0'), place_{std::move(name)} {}

std::optional<std::string_view> LineReader::next() {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  while (!input_.eof()) {
    input_.getline(buffer_.data(), std::ssize(buffer_));
    if (input_.bad()) fail("cannot read {}: {}", place_.source, system_reason());
    ++place_.line;
    const bool took_newline = input_.good();
    std::string_view line(buffer_.data(), input_.gcount() - (took_newline ? 1 : 0));
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.size() > limits::log_line_bytes || (input_.fail() && !input_.eof())) {
      fail_at(place_, "the line is past the limit of 64 KiB");
    }
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    if (!trimmed(line).empty()) return line;
  }
  return std::nullopt;
}

}  // namespace crosstown::events
