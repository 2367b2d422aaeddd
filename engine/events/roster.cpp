#include "events/roster.hpp"

#include "core/error.hpp"
#include "core/match.hpp"

namespace crosstown::events {
namespace {

template <class Kind, class Key>
void introduce(std::set<Key>& known, const Kind& building) {
  constexpr std::size_t most = std::size_t{limits::map_side} * limits::map_side;
  if (!known.insert(building.id).second) fail("{} {} already exists", Kind::type, building.id.value);
  if (known.size() > most) fail("past the limit of {} {}s, one a tile of the largest map", most, Kind::type);
}

}  // namespace

void Roster::admit(const Happening& what) {
  match(
      what, [&](const House& house) { introduce(houses_, house); },
      [&](const Destination& destination) { introduce(destinations_, destination); },
      [&](const Request& request) { require(request.destination); },
      [&](const Expansion& expansion) { require(expansion.destination); },
      [&](const Warning& warning) { require(warning.destination); },
      [&](const Train& train) {
        train.state == TrainState::gone ? void(trains_.erase(train.id)) : void(trains_.insert(train.id));
        if (std::ssize(trains_) > limits::trains) fail("past the limit of {} trains at once", limits::trains);
      },
      [&](const Delivery& delivery) {
        require(delivery.destination);
        if (delivery.car && !cars_.contains(delivery.car)) {
          fail("unknown car {}: a \"car\" line must introduce it first", delivery.car.value);
        }
      },
      [&](const Car& car) {
        cars_.insert(car.id);
        if (std::ssize(cars_) > limits::cars) fail("past the limit of {} cars", limits::cars);
      });
}

void Roster::require(DestinationId id) const {
  if (!destinations_.contains(id)) {
    fail("unknown destination {}: a \"destination\" line must introduce it first", id.value);
  }
}

}  // namespace crosstown::events
