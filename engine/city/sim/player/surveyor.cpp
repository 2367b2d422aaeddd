#include "city/sim/player/surveyor.hpp"

namespace crosstown::city::sim {

void Lookout::watch() {
  for (const Car& car : city_.traffic.cars()) {
    if (!is_stopped(car.state)) continue;
    const Tile ahead = city_.roads[car.lane].to;
    if (waits_[ahead]++ == 0) noticed_.push_back(ahead);
  }
  if (++hours_ % events::hours_per_day != 0) return;
  for (const Tile tile : noticed_) waits_[tile] /= 2;
  std::erase_if(noticed_, [&](Tile tile) { return waits_[tile] == 0; });
}

std::vector<Tile> Lookout::worst_junctions() const {
  std::vector<Tile> junctions = noticed_;
  std::erase_if(junctions, [&](Tile tile) { return !city_.roads[tile].is_give_way(); });
  std::ranges::sort(junctions, {}, [&](Tile tile) { return std::pair(-waits_[tile], tile); });
  return junctions;
}

DestinationId Lookout::neediest() const {
  DestinationId worst;
  std::pair<SimTicks, int> most;
  for (const DestinationId id : city_.buildings.destinations().ids()) {
    const std::pair need(city_.buildings[id].timer, city_.buildings[id].open_requests);
    if (need <= most) continue;
    most = need;
    worst = id;
  }
  return worst;
}

namespace {

constexpr int old_piece_cost = 10;
constexpr int usual_piece_cost = 20;
constexpr int thrifty_piece_cost = 60;
constexpr int bend_cost = 4;
constexpr int crossing_cost = 100;
constexpr int meeting_cost = 30;

}  // namespace

Plan Surveyor::plan(Tile from, Tile to) {
  for (const Terms terms :
       {Terms{true, usual_piece_cost}, Terms{true, thrifty_piece_cost}, Terms{false, thrifty_piece_cost}}) {
    Plan pieces = search(from, to, terms);
    Stock price;
    for (const Move& piece : pieces) price.add(price_of(city_, piece.command));
    if (city_.stock.covers(price)) return pieces;
  }
  return {};
}

Plan Surveyor::search(Tile from, Tile to, Terms terms) {
  search_.start(from, to, old_piece_cost);
  for (auto tile = search_.next(); tile != to; tile = search_.next()) {
    if (!tile) return {};
    look_around(*tile, terms);
  }
  Plan pieces;
  for (Tile tile = to; tile != from; tile = search_.step_to(tile)) {
    const DrawRoad piece{search_.step_to(tile), tile};
    if (!city_.roads.lane_between(piece.from, piece.to))
      pieces.push_front({piece, city_.settings.player.draw_time});
  }
  return pieces;
}

void Surveyor::look_around(Tile tile, Terms terms) {
  for (const LaneId exit : city_.roads[tile].exits) {
    const Lane& lane = city_.roads[exit];
    if (lane.is_open() && lane.kind != LaneKind::driveway)
      search_.reach(lane.to,
                    static_cast<int>(lane.length * old_piece_cost / one_tile) + cost_of_traffic(lane.to),
                    tile);
  }
  for (const Tile side : sides) {
    if (may_draw(tile, tile + side, terms))
      search_.reach(tile + side, cost_of_new_piece(tile, tile + side, terms), tile);
  }
}

// Bridges and tunnels run straight, and have no side roads.
bool Surveyor::may_draw(Tile from, Tile to, Terms terms) const {
  const Land& land = city_.land;
  if (!land.can_take_road(to) || land.runs_along_rails(from, to) || city_.roads.lane_between(from, to))
    return false;
  if (is_obstacle(land.ground_at(from)) && to - from != from - search_.step_to(from)) return false;
  const auto crossing = land.crossing_begun_by(from, to);
  return !crossing || (terms.may_cross && city_.stock.upgrades[*crossing] > 0);
}

// A poor player misjudges each piece, so the roads wander, and makes junctions without a thought.
int Surveyor::cost_of_new_piece(Tile from, Tile to, Terms terms) {
  const Share skill = city_.settings.player.skill;
  int cost = terms.new_piece_cost + cost_of_traffic(to);
  if (to - from != from - search_.step_to(from)) cost += bend_cost;
  if (city_.land.crossing_begun_by(from, to)) cost += crossing_cost;
  for (const Tile end : {from, to}) {
    if (city_.roads[end].streets == 2) cost += static_cast<int>(skill * meeting_cost / whole_share);
  }
  return cost + (rng_.chance(skill) ? 0 : rng_.between(0, 3 * usual_piece_cost));
}

int Surveyor::cost_of_traffic(Tile tile) const {
  const Node& node = city_.roads[tile];
  const int cost = 2 * std::min(lookout_.waits_at(tile), 40) + (node.is_give_way() ? old_piece_cost : 0);
  return static_cast<int>(city_.settings.player.skill * cost / whole_share);
}

}  // namespace crosstown::city::sim
