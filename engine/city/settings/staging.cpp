#include "city/settings/staging.hpp"

#include <algorithm>
#include <sstream>

#include "core/numbers.hpp"

namespace crosstown::city {
namespace {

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

void check_rails(std::string_view row, int y) {
  if (!is_rail_line(row)) return;
  if (const std::size_t x = row.find_first_not_of("=S#"); x != std::string_view::npos) {
    fail("{} breaks a rail line, which must cross the whole map as =, S or #",
         row_and_column({static_cast<int>(x), y}));
  }
}

StagedCommand command_in(const Field& field) {
  StagedCommand command{.place = field.node.place};
  read(field, command);
  if (field.node.find("do") == nullptr) field.refuse("a command needs \"do\", as in {at: 5, do: pause}");
  const std::string_view deed = name_of(command.deed);
  if (needs_tile(command.deed) && !command.tile)
    field.refuse(fmt::format(R"("{}" needs "tile: [x, y]")", deed));
  if (needs_far_end(command.deed) && (!command.to || command.to == command.tile))
    field.refuse(fmt::format(R"("{}" needs another tile as "to: [x, y]")", deed));
  return command;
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

void read(const Field& field, Tile& tile) {
  constexpr Range on_any_map{0, limits::map_side - 1};
  const std::vector<Field> parts = field.items();
  if (parts.size() != 2) field.refuse("expected a tile as [x, y]");
  read(parts[0], tile.x, on_any_map);
  read(parts[1], tile.y, on_any_map);
}

void read(const Field& field, Drawing& drawing) {
  drawing = field.parse(parse_drawing);
  drawing.place = field.node.place;
}

void read(const Field& field, std::vector<StagedCommand>& commands) {
  commands.clear();
  if (field.node.kind == Node::Kind::empty) return;
  for (const Node* item : field.node.items()) commands.push_back(command_in({*item, field.path}));
  std::ranges::stable_sort(commands, {}, &StagedCommand::at);
}

void describe(Tile tile, Declaration& key) { describe(std::vector{tile.x, tile.y}, key); }
void describe(const Drawing& drawing, Declaration& key) {
  key.set(Declaration::Kind::text, text_of(drawing.rows));
}

}  // namespace crosstown::city
