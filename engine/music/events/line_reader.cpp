#include "events/line_reader.hpp"

#include "core/limits.hpp"
#include "core/numbers.hpp"

namespace crosstown::events {
namespace {

// A parser would stop at a NUL in silence, and would blame the others on something else.
void check_encoding(std::string_view line) {
  if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF"))
    fail("the file is UTF-16; save it as UTF-8");
  if (const std::size_t nul = line.find('\0'); nul != std::string_view::npos)
    fail("there is a NUL byte at column {}; the file must be UTF-8 text, and its lines end in LF or CRLF",
         nul + 1);
  if (trimmed(line).find('\r') != std::string_view::npos)
    fail("lines end in a bare carriage return; save the file with LF or CRLF");
}

}  // namespace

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
    at_place(place_, [&] { check_encoding(line); });
    if (line.size() > limits::log_line_bytes || (input_.fail() && !input_.eof())) {
      fail_at(place_, "the line is past the limit of 64 KiB");
    }
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    if (!trimmed(line).empty()) return line;
  }
  return std::nullopt;
}

}  // namespace crosstown::events
