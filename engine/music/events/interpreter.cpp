#include "events/interpreter.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"

#include <algorithm>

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
      [&](const Gone& gone) {
        if (gone.destination) require(gone.destination);
        destinations_.erase(gone.destination);
        houses_.erase(gone.house);
      },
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

// Seconds since 1970 pass 1e11 in three thousand years, and milliseconds did so long ago.
Micros Interpreter::time_of(double stamp) {
  if (repair && !has_begun_ && !dialect.time_origin && stamp > in_seconds(latest_)) {
    dialect.time_origin = stamp;
    dialect.stamps_a_second = stamp > 1e11 ? 1000 : 1;
    repair(fmt::format("times were taken as {} from the first event",
                       stamp > 1e11 ? "milliseconds" : "seconds"));
  }
  const double time = (stamp - dialect.time_origin.value_or(0)) / dialect.stamps_a_second;
  if (time > in_seconds(latest_))
    fail("field \"t\": {} seconds are past the limit of {} h{}", time, latest_ / one_hour,
         has_begun_ ? "" : "; a log's header can give a \"time_origin\"");
  if (time >= 0 && seconds(time) >= time_) return seconds(time);
  if (!repair) fail("time runs backwards, from {} to {}", in_seconds(time_), time);
  repair("a time that ran backwards was held");
  return time_;
}

void Interpreter::warn_of_near_fields(const ParsedLine& parsed) {
  constexpr std::size_t most_remembered = 1000;
  static const std::vector<Declaration> declared = event_declarations();
  for (const std::string& key : parsed.strangers) {
    if (strangers_.size() == most_remembered || !strangers_.emplace(parsed.what->index(), key).second)
      continue;
    // Any short name is near to another.
    std::vector<std::string_view> known;
    for (const Declaration& field : declared[parsed.what->index()].keys) {
      if (field.is_optional && key.size() > 2) known.emplace_back(field.key);
    }
    if (const auto near = near_name(key, known))
      warn_(fmt::format("the field {} of \"{}\" events is not used; did you mean \"{}\"?", in_quotes(key),
                        printable(parsed.type), *near));
  }
}

std::vector<Happening> Interpreter::spelt_out(Happening what) {
  std::vector<Happening> all;
  if (auto* gone = std::get_if<Gone>(&what)) {
    if (!gone->house && !gone->destination && !gone->car && !gone->train)
      fail("name the house, destination, car or train that is gone");
    if (gone->house || gone->destination) all.emplace_back(Gone{gone->house, gone->destination});
    if (gone->car) all.emplace_back(Car{.id = gone->car, .state = CarState::gone});
    if (gone->train) all.emplace_back(Train{.id = gone->train, .state = TrainState::gone});
    return all;
  }
  const auto replace = [&](auto id, Gone old) {
    if (!repair || !roster_.has(id)) return;
    repair("a building took the place of one with the same id");
    all.emplace_back(old);
  };
  match(
      what, [&](const House& house) { replace(house.id, {.house = house.id}); },
      [&](const Destination& place) { replace(place.id, {.destination = place.id}); });
  if (auto* delivery = std::get_if<Delivery>(&what);
      repair && delivery != nullptr && delivery->car && !roster_.has(delivery->car)) {
    repair("a wrong \"car\" was left out");
    delivery->car = {};
  }
  all.push_back(std::move(what));
  return all;
}

void Interpreter::forget_ids(const Happening& what) {
  match(
      what,
      [&](const Gone& gone) {
        dialect.houses.forget(gone.house.value);
        dialect.destinations.forget(gone.destination.value);
        dialect.cars.forget(gone.car.value);
        dialect.trains.forget(gone.train.value);
      },
      [&](const Car& car) { dialect.cars.forget(car.state == CarState::gone ? car.id.value : -1); },
      [&](const Train& train) {
        dialect.trains.forget(train.state == TrainState::gone ? train.id.value : -1);
      });
}

void Interpreter::admit(ParsedLine parsed, LineNumber line, std::vector<Event>& events) {
  const Micros time = time_of(parsed.stamp);
  for (Happening& what : spelt_out(*parsed.what)) {
    roster_.admit(what);
    events.push_back({time, line, std::move(what)});
  }
  forget_ids(*parsed.what);
  time_ = time;
  has_begun_ = true;
  warn_of_near_fields(parsed);
  for (const std::string& what : parsed.repairs) repair(what);
}

void Interpreter::readmit(const Event& event) { roster_.admit(event.what); }

}  // namespace crosstown::events
