#include "goldens/difference_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text_formats.hpp"

namespace crosstown::tools {

std::string difference_picture(const std::string& title, const Account& now, const Comparison& comparison) {
  constexpr int cell = 14;
  constexpr int margin = 150;
  constexpr int top = 64;
  // For each line of the grid, whether each of its bars differs.
  std::map<std::pair<Aspect, std::string>, std::map<std::int64_t, bool>> grid;
  std::int64_t bars = 1;
  for (const AspectResult& result : comparison.aspects) {
    if (result.aspect == Aspect::traffic || result.aspect == Aspect::midi) continue;
    const auto mark = [&](const RowKey& key, bool differs) {
      grid[{result.aspect, key.voice.substr(0, key.voice.find(' '))}][key.slot] |= differs;
      bars = std::max(bars, key.slot);
    };
    for (const auto& [key, items] : now.aspects[result.aspect]) mark(key, false);
    for (const RowKey& key : result.rows) mark(key, true);
  }
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" font-size="11">)"
      R"(<rect width="100%" height="100%" fill="white"/><text x="8" y="18" font-weight="bold">{}</text>)"
      R"(<text x="8" y="34">{}</text>)",
      std::max<std::int64_t>(1000, margin + cell * (bars + 1)), top + cell * (grid.size() + 1),
      xml_text(title), xml_text(comparison.headline()));
  for (std::int64_t bar = 1; bar <= bars; bar += 4)
    svg += fmt::format(R"(<text x="{}" y="{}">{}</text>)", margin + cell * (bar - 1), top - 6, bar);
  int y = top;
  for (const auto& [label, cells] : grid) {
    svg += fmt::format("\n<text x=\"8\" y=\"{}\">{}: {}</text>", y + 10, name_of(label.first),
                       xml_text(label.second));
    for (const auto& [bar, differs] : cells)
      svg += fmt::format(R"(<rect x="{}" y="{}" width="12" height="12" rx="2" fill="{}"/>)",
                         margin + cell * (bar - 1), y, differs ? "#d1342f" : "#dfe5ea");
    y += cell;
  }
  return svg + "\n</svg>\n";
}

}  // namespace crosstown::tools
