#include "events/roster.hpp"

#include "core/error.hpp"
#include "core/match.hpp"

namespace crosstown::events {
namespace {

template <class Kind, class Key>
void introduce(std::set<Key>& known, const Kind& building) {
  constexpr std::size_t most = std::size_t{limits::map_side} * limits::map_side;
  if (known.contains(building.id)) fail("{} {} already exists", Kind::type, building.id.value);
  if (known.size() == most) fail("past the limit of {} {}s, one a tile of the largest map", most, Kind::type);
  known.insert(building.id);
}

template <class Kind, class Key>
void follow(std::set<Key>& known, const Kind& vehicle, int most) {
  if (vehicle.state == decltype(vehicle.state)::gone) return void(known.erase(vehicle.id));
  if (std::ssize(known) == most && !known.contains(vehicle.id))
    fail("past the limit of {} {}s at once; one that has left for good has the state \"gone\"", most,
         Kind::type);
  known.insert(vehicle.id);
}

}  // namespace

void Roster::admit(const Happening& what) {
  match(
      what, [&](const House& house) { introduce(houses_, house); },
      [&](const Destination& destination) { introduce(destinations_, destination); },
      [&](const Request& request) { require(request.destination); },
      [&](const Expansion& expansion) { require(expansion.destination); },
      [&](const Warning& warning) { require(warning.destination); },
      [&](const Train& train) { follow(trains_, train, limits::trains); },
      [&](const Delivery& delivery) {
        require(delivery.destination);
        if (delivery.car && !cars_.contains(delivery.car)) {
          fail("unknown car {}: a \"car\" line must introduce it first", delivery.car.value);
        }
      },
      [&](const Car& car) { follow(cars_, car, limits::cars); });
}

void Roster::require(DestinationId id) const {
  if (!destinations_.contains(id)) {
    fail("unknown destination {}: a \"destination\" line must introduce it first", id.value);
  }
}

}  // namespace crosstown::events
