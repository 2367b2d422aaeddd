#include "city/events/events.hpp"

#include <fmt/format.h>

#include <set>

#include "events/interpreter.hpp"

namespace crosstown::events {

namespace {

/// As the game wrote it.
std::string id_text(auto id, const Dialect& dialect) {
  const auto& texts = dialect.ids[id_table(id)].texts;
  return texts.contains(id.value) ? in_quotes(texts.at(id.value)) : fmt::to_string(id.value);
}

template <class Kind, class Key>
void introduce(std::set<Key>& known, const Kind& building, const Dialect& dialect) {
  constexpr std::size_t most = std::size_t{limits::map_side} * limits::map_side;
  if (known.contains(building.id)) fail("{} {} already exists", Kind::type, id_text(building.id, dialect));
  if (known.size() == most) fail("past the limit of {} {}s, one a tile of the largest map", most, Kind::type);
  known.insert(building.id);
}

template <class Kind, class Key>
void follow(std::set<Key>& known, const Kind& vehicle, int most, Dialect& ids) {
  if (vehicle.state == decltype(vehicle.state)::gone) {
    known.erase(vehicle.id);
    ids.ids[id_table(vehicle.id)].forget(vehicle.id.value);
    return;
  }
  if (std::ssize(known) == most && !known.contains(vehicle.id))
    fail("past the limit of {} {}s at once; one that has left for good has the state \"gone\"", most,
         Kind::type);
  known.insert(vehicle.id);
}

/// Remembers what is alive, and refuses events that contradict it.
class Roster final : public EventRules {
 public:
  void admit(std::vector<Payload>& events, Dialect& dialect, const Warn& repair) override {
    const Gone* const gone = events.back().as<Gone>();
    if (gone != nullptr) events = spelt_out(*gone);
    if (repair) mend(events, repair);
    if (const auto alias = alias_in(events.back(), dialect)) events.insert(events.end() - 1, *alias);
    for (const Payload& what : events) admit(what, dialect, gone != nullptr);
  }

  void keep(State& state) override {
    state("houses destinations cars trains", houses_, destinations_, cars_, trains_);
  }

 private:
  /// The music knows a vehicle's going only by its state.
  static std::vector<Payload> spelt_out(Gone gone) {
    std::vector<Payload> all;
    if (gone.house || gone.destination) all.emplace_back(Gone{gone.house, gone.destination});
    if (gone.car) all.emplace_back(Car{.id = gone.car, .state = CarState::gone});
    if (gone.train) all.emplace_back(Train{.id = gone.train, .state = TrainState::gone});
    if (all.empty()) fail("name the house, destination, car or train that is gone");
    return all;
  }

  /// Empty unless the event introduces something under a number that the game did not give it.
  std::optional<Alias> alias_in(const Payload& what, const Dialect& dialect) const {
    std::optional<Alias> alias;
    const auto look_up = [&](auto id, const auto& known) {
      const auto& texts = dialect.ids[id_table(id)].texts;
      const auto text = texts.find(id.value);
      if (text != texts.end() && !known.contains(id))
        alias = {static_cast<IdKind>(id_table(id)), id.value, text->second};
    };
    match(
        what, [&](const Car& car) { look_up(car.id, cars_); },
        [&](const Train& train) { look_up(train.id, trains_); },
        [&](const House& house) { look_up(house.id, houses_); },
        [&](const Destination& destination) { look_up(destination.id, destinations_); });
    return alias;
  }

  void mend(std::vector<Payload>& events, const Warn& repair) const {
    const auto replace = [&](bool is_taken, Gone old) {
      if (!is_taken) return;
      repair("a building took the place of one with the same id");
      events.insert(events.begin(), old);
    };
    match(
        Payload(events.back()),
        [&](const House& house) { replace(houses_.contains(house.id), {.house = house.id}); },
        [&](const Destination& place) {
          replace(destinations_.contains(place.id), {.destination = place.id});
        },
        [&](const Delivery& delivery) {
          if (!delivery.car || cars_.contains(delivery.car)) return;
          repair("a wrong \"car\" was left out");
          events.back() = Delivery{delivery.destination};
        });
  }

  void admit(const Payload& what, Dialect& dialect, bool frees_ids) {
    match(
        what, [&](const Car& car) { follow(cars_, car, most_cars, dialect); },
        [&](const Train& train) { follow(trains_, train, limits::map_side, dialect); },
        [&](const House& house) { introduce(houses_, house, dialect); },
        [&](const Destination& destination) { introduce(destinations_, destination, dialect); },
        [&](const Request& request) { require(request.destination, dialect); },
        [&](const Expansion& expansion) { require(expansion.destination, dialect); },
        [&](const Warning& warning) { require(warning.destination, dialect); },
        [&](const Gone& gone) {
          if (gone.destination) require(gone.destination, dialect);
          destinations_.erase(gone.destination);
          houses_.erase(gone.house);
          if (!frees_ids) return;
          dialect.ids[id_table(gone.house)].forget(gone.house.value);
          dialect.ids[id_table(gone.destination)].forget(gone.destination.value);
        },
        [&](const Delivery& delivery) {
          require(delivery.destination, dialect);
          if (delivery.car && !cars_.contains(delivery.car))
            fail("unknown car {}: a \"car\" line must introduce it first", id_text(delivery.car, dialect));
        });
  }

  void require(DestinationId id, const Dialect& dialect) const {
    if (!destinations_.contains(id))
      fail("unknown destination {}: a \"destination\" line must introduce it first", id_text(id, dialect));
  }

  std::set<HouseId> houses_;
  std::set<DestinationId> destinations_;
  std::set<CarId> cars_;
  std::set<TrainId> trains_;
};

template <class... Kinds>
void add_kinds_from(int number) {
  (add_event_kind(number++, Kinds{}), ...);
}

}  // namespace

void add_city_events() {
  add_kinds_from<Map, Terrain, PlayableArea, Hour, House, Destination, Expansion, Connection, Request,
                 Delivery, Warning>(0);
  add_kinds_from<Car, Train, LevelCrossing, Light, Road, Removal, Felling, Drag, Upgrade, Pick, Edit, Camera,
                 Screen, Speed, Night>(12);
  add_kinds_from<Gone>(31);
  add_kinds_from<Alias>(36);
  event_rules().emplace_back([]() -> std::unique_ptr<EventRules> { return std::make_unique<Roster>(); });
}

}  // namespace crosstown::events
