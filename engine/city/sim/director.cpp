// Turns a drawn map, and the commands that a scenario stages, into commands to the city.
#include "city/sim/game.hpp"

namespace crosstown::city::sim {
namespace {

/// First across, then up or down.
template <class Piece>
std::vector<Command> pieces_between(Tile from, Tile to) {
  std::vector<Command> pieces;
  while (from != to) {
    const Tile step = from.x != to.x ? Tile{from.x < to.x ? 1 : -1, 0} : Tile{0, from.y < to.y ? 1 : -1};
    pieces.emplace_back(Piece{from, from + step});
    from = from + step;
  }
  return pieces;
}

/// The building that a tile's mark stands for. Its doorstep is still to be chosen.
std::optional<Site> site_drawn_at(const Drawing& drawing, Tile tile) {
  const char mark = drawing[tile];
  if (is_letter_from('a', mark)) return Site{BuildingKind::house, {mark - 'a'}, tile};
  if (is_letter_from('A', mark)) return Site{BuildingKind::destination, {mark - 'A'}, tile};
  return std::nullopt;
}

Build building_for(const City& city, const StagedCommand& staged, BuildingKind kind) {
  const Tile tile = *staged.tile;
  return {{kind, {staged.group}, tile, staged.to.value_or(city.land.doorstep_for(tile).value_or(tile))}};
}

DestinationId destination_at(const City& city, Tile tile) {
  for (const DestinationId id : city.buildings.destinations().ids()) {
    if (city.buildings[id].site.tile == tile) return id;
  }
  fail("there is no destination at [{}, {}]", tile.x, tile.y);
}

events::Camera camera_for(const City& city, const StagedCommand& staged) {
  events::Camera camera = city.view(centre_of(*staged.tile), staged.view, events::CameraMove::pan);
  if (camera.width != city.console.camera.width) camera.move = events::CameraMove::zoom;
  return camera;
}

std::vector<Command> commands_for(const City& city, const StagedCommand& staged) {
  using events::GameSpeed;
  const Tile tile = staged.tile.value_or(Tile{});
  const Tile to = staged.to.value_or(tile);
  switch (staged.deed) {
    case Deed::road: return pieces_between<DrawRoad>(tile, to);
    case Deed::remove: return pieces_between<RemoveRoad>(tile, to);
    case Deed::motorway: return {events::Drag{centre_of(tile), centre_of(to)}, BuildMotorway{tile, to}};
    case Deed::house: return {building_for(city, staged, BuildingKind::house)};
    case Deed::destination: return {building_for(city, staged, BuildingKind::destination)};
    case Deed::light: return {PlaceLight{tile}};
    case Deed::roundabout: return {PlaceRoundabout{tile}};
    case Deed::fell: return {Fell{tile}};
    case Deed::request: return std::vector<Command>(staged.count, AddRequest{destination_at(city, tile)});
    case Deed::expand: return {events::Expansion{destination_at(city, tile)}};
    case Deed::train: return {SendTrain{tile.y}};
    case Deed::camera: return {camera_for(city, staged)};
    case Deed::pause: return {events::Speed{GameSpeed::paused}};
    case Deed::play: return {events::Speed{GameSpeed::normal}};
    case Deed::fast: return {events::Speed{GameSpeed::fast}};
    case Deed::menu: return {events::Screen{events::ScreenName::menu}};
    case Deed::resume: return {events::Screen{events::ScreenName::game}};
    case Deed::night: return {events::Night{true}};
    case Deed::day: return {events::Night{false}};
  }
  return {};
}

}  // namespace

void build_drawing(City& city, const Drawing& drawing) {
  const Area map = drawing.area();
  const auto build = [&](Tile tile, const Command& command) {
    if (const Refusal refusal = apply(city, command))
      fail_at(drawing.place, "map.drawing: {}: {}", row_and_column(tile), *refusal);
  };
  const auto is_paved = [&](Tile tile) { return map.contains(tile) && is_road_mark(drawing[tile]); };
  map.for_each_tile([&](Tile tile) {
    if (!is_paved(tile)) return;
    city.land.set_use(tile, Use::road);
    for (const Tile next : {tile + Tile{1, 0}, tile + Tile{0, 1}}) {
      if (is_paved(next) && !city.land.runs_along_rails(tile, next)) build(tile, DrawRoad{tile, next});
    }
  });
  // Every building's tile is held first, so that none is taken for a neighbour's doorstep.
  map.for_each_tile([&](Tile tile) {
    if (site_drawn_at(drawing, tile)) city.land.set_use(tile, Use::building);
  });
  map.for_each_tile([&](Tile tile) {
    if (drawing[tile] == light_mark) build(tile, PlaceLight{tile});
    if (drawing[tile] == roundabout_mark) build(tile, PlaceRoundabout{tile});
    if (auto site = site_drawn_at(drawing, tile)) {
      site->doorstep = city.land.doorstep_for(tile).value_or(tile);
      city.land.set_use(tile, Use::free);
      build(tile, Build{*site});
    }
  });
}

void carry_out(City& city, const StagedCommand& staged) {
  try {
    for (const Command& command : commands_for(city, staged)) {
      if (const Refusal refusal = apply(city, command)) fail("{}", *refusal);
    }
  } catch (const Error& fault) {
    fail_at(staged.place, "commands: cannot do \"{}\": {}", name_of(staged.deed), fault.what());
  }
}

}  // namespace crosstown::city::sim
