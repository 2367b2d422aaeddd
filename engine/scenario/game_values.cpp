#include "scenario/game_values.hpp"

#include <algorithm>

#include "sim/map/drawing.hpp"

namespace crosstown::scenario {
namespace {

sim::StagedCommand command_in(const Field& field) {
  sim::StagedCommand command{.place = field.node.place};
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

void read(const Field& field, sim::Tile& tile) {
  constexpr Range on_any_map{0, limits::map_side - 1};
  const std::vector<Field> parts = field.items();
  if (parts.size() != 2) field.refuse("expected a tile as [x, y]");
  read(parts[0], tile.x, on_any_map);
  read(parts[1], tile.y, on_any_map);
}

void read(const Field& field, sim::Drawing& drawing) {
  drawing = field.parse(sim::parse_drawing);
  drawing.place = field.node.place;
}

void read(const Field& field, std::vector<sim::StagedCommand>& commands) {
  commands.clear();
  if (field.node.kind == Node::Kind::empty) return;
  for (const Node* item : field.node.items()) commands.push_back(command_in({*item, field.path}));
  std::ranges::stable_sort(commands, {}, &sim::StagedCommand::at);
}

}  // namespace crosstown::scenario
