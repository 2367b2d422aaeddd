#include "sim/map/drawing.hpp"

#include <sstream>

#include "core/numbers.hpp"

namespace crosstown::sim {
namespace {

/// In the order of Ground.
constexpr std::string_view ground_marks = ".~^*=S";

bool is_letter_from(char first, char mark) { return mark >= first && mark < first + limits::groups; }

void check_marks(std::string_view row, int y) {
  for (int x = 0; x < std::ssize(row); ++x) {
    const char mark = row[x];
    const bool is_known = ground_marks.find(mark) != std::string_view::npos || is_road_mark(mark) ||
                          is_letter_from('a', mark) || is_letter_from('A', mark);
    if (mark == ' ')
      fail("{} is a space; write \".\" for open land, and \"drawing: |\" above the rows",
           row_and_column({x, y}));
    if (!is_known) fail("{} is not one of the marks . ~ ^ * = S # + O a-j A-J", row_and_column({x, y}));
  }
}

bool is_rail_line(std::string_view row) { return row.find_first_of("=S") != std::string_view::npos; }

void check_rails(std::string_view row, int y) {
  if (!is_rail_line(row)) return;
  if (const std::size_t x = row.find_first_not_of("=S#"); x != std::string_view::npos) {
    fail("{} breaks a rail line, which must cross the whole map as =, S or #",
         row_and_column({static_cast<int>(x), y}));
  }
}

}  // namespace

std::string row_and_column(Tile tile) { return fmt::format("row {}, column {}", tile.y + 1, tile.x + 1); }

Drawing parse_drawing(std::string_view text) {
  Drawing drawing;
  std::istringstream lines{std::string(trimmed(text))};
  for (std::string line; std::getline(lines, line);) {
    const std::string_view row = trimmed(line);
    const auto y = static_cast<int>(drawing.rows.size());
    check_marks(row, y);
    if (std::ssize(row) > limits::map_side || y == limits::map_side)
      fail("the drawing is past the limit of {0} by {0} tiles", limits::map_side);
    if (y > 0 && row.size() != drawing.rows.front().size())
      fail("row {} has {} tiles, but row 1 has {}", y + 1, row.size(), drawing.rows.front().size());
    check_rails(row, y);
    drawing.rows.emplace_back(row);
  }
  if (drawing.rows.empty() || drawing.rows.front().empty()) fail("the drawing is empty");
  return drawing;
}

Landscape landscape_of(const Drawing& drawing) {
  Landscape ground(drawing.area());
  for (int y = 0; y < drawing.area().height; ++y) {
    const Ground under_roads = is_rail_line(drawing.rows[y]) ? Ground::rail : Ground::plain;
    for (int x = 0; x < drawing.area().width; ++x) {
      const std::size_t kind = ground_marks.find(drawing[{x, y}]);
      ground[{x, y}] = kind == std::string_view::npos ? under_roads : static_cast<Ground>(kind);
    }
  }
  return ground;
}

std::optional<Site> site_drawn_at(const Drawing& drawing, Tile tile) {
  const char mark = drawing[tile];
  if (is_letter_from('a', mark)) return Site{BuildingKind::house, {mark - 'a'}, tile};
  if (is_letter_from('A', mark)) return Site{BuildingKind::destination, {mark - 'A'}, tile};
  return std::nullopt;
}

}  // namespace crosstown::sim
