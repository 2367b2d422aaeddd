#include "import/town_plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "core/maths.hpp"

namespace crosstown::sumo {
namespace {

/// Few enough that the report's map can be read, and enough to keep streets apart.
constexpr int longest_side_tiles = 64;
constexpr double smallest_tile_metres = 10;
constexpr double metres_per_degree = 111'195;
constexpr int most_destinations = 10;
/// As many as a scenario has by default, so that each has a voice of its own.
constexpr int destination_groups = 5;
constexpr int destination_reach_tiles = 6;

struct Coverage {
  static constexpr double endless = std::numeric_limits<double>::max();
  Position north_west{endless, -endless};
  Position south_east{-endless, endless};
  double units_moved = 0;
  double metres_driven = 0;

  void add(const Sighting& vehicle, Micros elapsed) {
    const Position at = vehicle.at;
    north_west = {std::min(north_west.east, at.east), std::max(north_west.north, at.north)};
    south_east = {std::max(south_east.east, at.east), std::min(south_east.north, at.north)};
    // In the mesoscopic model, a vehicle that stays in its place has a speed too.
    if (!vehicle.before || *vehicle.before == at) return;
    units_moved += std::abs(at.east - vehicle.before->east) + std::abs(at.north - vehicle.before->north);
    metres_driven += vehicle.metres_per_second * in_seconds(elapsed);
  }

  // No attribute names the unit. But speeds are always in metres, and a degree is very many of them.
  bool is_in_degrees() const {
    return units_moved * 1000 < metres_driven && north_west.north <= 90 && south_east.north >= -90;
  }
};

/// With a diagonal step counted as one.
int steps_between(Tile from, Tile to) {
  return std::max(std::abs(to.column - from.column), std::abs(to.row - from.row));
}

using RoadPiece = std::pair<Tile, Tile>;
template <class Thing>
using Uses = std::map<Thing, std::int64_t>;

template <class Thing>
std::vector<Thing> busiest_first(const Uses<Thing>& uses) {
  std::vector<Thing> things = mapped(uses, &Uses<Thing>::value_type::first);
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

Projection::Projection(const Excerpt& excerpt) {
  Coverage coverage;
  read_timesteps(excerpt, [&](const Timestep& step) {
    for (const Sighting& vehicle : step.vehicles) coverage.add(vehicle, step.since_last);
  });
  north_west_ = coverage.north_west;
  south_east_ = coverage.south_east;
  if (coverage.is_in_degrees()) {
    const double latitude = (north_west_.north + south_east_.north) / 2;
    unit_ = {metres_per_degree * maths::cos(latitude * maths::two_pi / 360), metres_per_degree};
  }
  const double longest_metres = std::max((south_east_.east - north_west_.east) * unit_.east,
                                         (north_west_.north - south_east_.north) * unit_.north);
  metres_per_tile_ = std::max(smallest_tile_metres, longest_metres / (longest_side_tiles - 1));
}

events::Map Projection::map() const {
  const Tile last = tile(south_east_);
  return {last.column + 1, last.row + 1};
}

events::Point Projection::point(Position at) const {
  return {scaled(events::one_tile, (at.east - north_west_.east) * unit_.east / metres_per_tile_),
          scaled(events::one_tile, (north_west_.north - at.north) * unit_.north / metres_per_tile_)};
}

Tile Projection::tile(Position at) const {
  const auto nearest = [](events::MilliTiles distance) {
    return static_cast<int>((distance + events::one_tile / 2) / events::one_tile);
  };
  const events::Point exact = point(at);
  return {nearest(exact.x), nearest(exact.y)};
}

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
