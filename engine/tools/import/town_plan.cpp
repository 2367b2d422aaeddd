#include "import/town_plan.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace crosstown::sumo {
namespace {

constexpr int most_destinations = 10;
/// As many as a scenario has by default, so that each has a voice of its own.
constexpr int destination_groups = 5;
constexpr int destination_reach_tiles = 6;

using RoadPiece = std::pair<Tile, Tile>;
template <class Thing>
using Uses = std::map<Thing, std::int64_t>;

template <class Thing>
std::vector<Thing> busiest_first(const Uses<Thing>& uses) {
  std::vector<Thing> things;
  for (const auto& entry : uses) things.push_back(entry.first);
  std::ranges::stable_sort(things, std::greater{}, [&](const Thing& thing) { return uses.at(thing); });
  return things;
}

// A longer leap is a teleport, or a gap in which the vehicle may have turned. Neither shows where a road is.
double longest_leap_tiles(const Sighting& vehicle, const Projection& projection) {
  constexpr double usual_tiles = 6;
  constexpr double widest_junction_metres = 50;
  const double metres = vehicle.is_mesoscopic ? longest_segment_metres + widest_junction_metres : 0;
  return std::max(usual_tiles, metres / projection.metres_per_tile());
}

void wear_path(Tile from, Tile to, Uses<RoadPiece>& wear) {
  const int steps = steps_between(from, to);
  Tile last = from;
  for (int step = 1; step <= steps; ++step) {
    const auto part_of = [&](int tiles) {
      return static_cast<int>(nearest_whole(1.0 * tiles * step / steps));
    };
    const Tile next{from.column + part_of(to.column - from.column), from.row + part_of(to.row - from.row)};
    ++wear[{std::min(last, next), std::max(last, next)}];
    last = next;
  }
}

// Vehicles on one street cut a tile's corner in different ways, so the third side of a triangle is left out.
std::vector<events::Road> roads_along(const Uses<RoadPiece>& wear) {
  std::map<Tile, std::set<Tile>> neighbours;
  std::vector<events::Road> roads;
  for (const RoadPiece& piece : busiest_first(wear)) {
    std::set<Tile>& here = neighbours[piece.first];
    std::set<Tile>& there = neighbours[piece.second];
    if (std::ranges::find_first_of(here, there) != here.end()) continue;
    here.insert(piece.second);
    there.insert(piece.first);
    roads.push_back({piece.first.centre(), piece.second.centre()});
  }
  return roads;
}

std::vector<Tile> destination_sites(const Uses<Tile>& arrivals) {
  std::vector<Tile> sites;
  for (const Tile tile : busiest_first(arrivals)) {
    const auto is_near = [&](Tile site) { return steps_between(site, tile) <= destination_reach_tiles; };
    if (std::ssize(sites) < most_destinations && std::ranges::none_of(sites, is_near)) sites.push_back(tile);
  }
  return sites;
}

void add_destinations(const std::vector<Tile>& sites, const Table<TripId, Tile>& last_tiles, TownPlan& plan) {
  for (int index = 0; index < std::ssize(sites); ++index)
    plan.destinations.push_back({{index}, {index % destination_groups}, sites[index].centre()});
  for (const Tile last : last_tiles) {
    const auto nearest = std::ranges::min_element(sites, {}, [&](Tile site) {
      return std::abs(site.column - last.column) + std::abs(site.row - last.row);
    });
    plan.goals.add({static_cast<int>(nearest - sites.begin())});
  }
}

}  // namespace

TownPlan plan_town(const Excerpt& excerpt, const Projection& projection) {
  TownPlan plan;
  Uses<RoadPiece> wear;
  std::int64_t final_step = 0;
  Table<TripId, Tile> last_tiles;
  plan.length = read_timesteps(excerpt, [&](const Timestep& step) {
    plan.most_vehicles_at_once = std::max(plan.most_vehicles_at_once, static_cast<int>(step.vehicles.size()));
    final_step = step.number;
    for (const Sighting& vehicle : step.vehicles) {
      const Tile tile = projection.tile(vehicle.at);
      if (vehicle.begins_trip) {
        last_tiles.add(tile);
        plan.last_steps.add(step.number);
      }
      plan.last_steps[vehicle.trip] = step.number;
      const Tile last = std::exchange(last_tiles[vehicle.trip], tile);
      if (vehicle.before && steps_between(last, tile) <= longest_leap_tiles(vehicle, projection))
        wear_path(last, tile, wear);
    }
  });
  Uses<Tile> arrivals;
  for (const TripId trip : last_tiles.ids()) {
    if (plan.last_steps[trip] < final_step) ++arrivals[last_tiles[trip]];
  }
  if (arrivals.empty()) {
    for (const Tile tile : last_tiles) ++arrivals[tile];
  }
  plan.roads = roads_along(wear);
  add_destinations(destination_sites(arrivals), last_tiles, plan);
  return plan;
}

}  // namespace crosstown::sumo
