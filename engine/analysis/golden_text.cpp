#include "analysis/golden_text.hpp"

#include <sstream>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "events/line_reader.hpp"

namespace crosstown::analysis {
namespace {

constexpr std::size_t golden_columns = 130;

void check_version(std::string_view line) {
  const std::size_t mark = line.find(golden_mark);
  if (mark == std::string_view::npos) fail("this is not a golden; run crosstown accept");
  line.remove_prefix(mark + golden_mark.size());
  const int version = parse_whole(line.substr(0, line.find(':')), 1, 1'000'000);
  if (version > golden_version)
    fail("the golden has version {}, and this Crosstown reads up to {}", version, golden_version);
}

void parse_row(std::string_view line, Rows& rows) {
  const std::size_t colon = line.find(": ");
  const std::size_t space = line.find(' ', 4);
  if (!(line.starts_with("bar ") || line.starts_with("day ")) || colon == std::string_view::npos ||
      space > colon)
    fail("expected a row such as \"bar 3 bass: C2\", not {}", in_quotes(line));
  std::vector<Item>& row = rows[{parse_whole(line.substr(4, space - 4), 0, 100'000'000),
                                 std::string(line.substr(space + 1, colon - space - 1))}];
  std::istringstream items{std::string(line.substr(colon + 1))};
  for (std::string item; std::getline(items, item, ',');) row.push_back({std::string(trimmed(item))});
}

}  // namespace

// A long row goes on under the same label, so that any line of a diff says where it is.
std::string golden_text(Aspect aspect, const Rows& rows) {
  std::string text = fmt::format("{}{}: {}", golden_mark, golden_version, name_of(aspect));
  for (const auto& [key, items] : rows) {
    std::size_t line_start = std::string::npos;
    for (const Item& item : items) {
      const bool fits =
          line_start != std::string::npos && text.size() - line_start + item.value.size() < golden_columns;
      if (!fits) line_start = text.size();
      text +=
          fits ? ", "
               : fmt::format("\n{} {} {}: ", aspect == Aspect::traffic ? "day" : "bar", key.slot, key.voice);
      text += item.value;
    }
  }
  return text + "\n";
}

Rows parse_golden(const std::string& text, const std::string& name) {
  std::istringstream input(text);
  events::LineReader lines(input, name);
  const std::string_view first = lines.next().value_or("");
  at_place(lines.place(), [&] { check_version(first); });
  Rows rows;
  while (const auto line = lines.next()) at_place(lines.place(), [&] { parse_row(trimmed(*line), rows); });
  return rows;
}

}  // namespace crosstown::analysis
