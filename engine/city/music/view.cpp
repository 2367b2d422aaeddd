#include "city/music/view.hpp"

#include <algorithm>
#include <cmath>

namespace crosstown::city {

using events::one_tile;

Viewpoint::Viewpoint(events::Map map)
    : camera_{{one_tile * (map.width - 1) / 2, one_tile * (map.height - 1) / 2},
              one_tile * map.width,
              one_tile * map.height} {}

// Nothing is panned hard to one side, which is tiring on headphones.
Placement Viewpoint::place(events::Point point) const {
  constexpr double widest_pan = 0.8;
  const double across = 2 * ratio(point.x - camera_.centre.x, camera_.width);
  const double down = 2 * ratio(point.y - camera_.centre.y, camera_.height);
  const double off_screen = std::max({std::abs(across), std::abs(down), 1.0}) - 1;
  return {widest_pan * std::clamp(across, -1.0, 1.0), 1 / (1 + 4 * off_screen * off_screen)};
}

double Viewpoint::remoteness(events::Point point) const {
  const double across = 2 * ratio(point.x - camera_.centre.x, camera_.width);
  const double down = 2 * ratio(point.y - camera_.centre.y, camera_.width);
  return across * across + down * down;
}

void View::hear(const events::Event& event) {
  is_new_day_ = is_new_week_ = false;
  if (!is_running()) frozen_ += event.time - latest_;
  latest_ = event.time;
  match(
      event.what, [&](const events::Map& map) { viewpoint_ = Viewpoint(map); },
      [&](const events::Camera& camera) { viewpoint_ = Viewpoint(camera); },
      [&](const events::Screen& screen) { screen_ = screen.name; },
      [&](const events::Speed& speed) { speed_ = speed.speed; },
      [&](const events::Night& night) { report_.night = night.on; },
      [&](const events::Hour& hour) { hear_hour(hour); },
      [&](const events::Destination& destination) {
        const GroupId group = voice_of(destination.group);
        destination_places_[destination.id.value] = {group, groups_[group.value].size()};
        groups_[group.value].push_back({group, destination.at, destination.id});
      },
      [&](const events::Request& request) { add_requests(request.destination, 1); },
      [&](const events::Delivery& delivery) {
        add_requests(delivery.destination, -1);
        ++report_.score;
      },
      [&](const events::Gone& gone) {
        if (gone.destination) remove_destination(gone.destination);
      },
      [&](const events::Warning& warning) { hear_warning(warning); },
      [&](const events::Alias& alias) {
        if (alias.kind == events::IdKind::car) next_alias_ = {alias.number, alias.text};
      },
      [&](const events::Car& car) { hear_car(car, event); });
}

void View::keep(State& state) {
  state("viewpoint groups cars free_places timers", viewpoint_, groups_, cars_, free_places_, timers_);
  state("week day hour night requests", report_.week, report_.day, report_.hour, report_.night,
        report_.requests);
  state("cars_out stopped score screen speed", report_.cars, report_.stopped, report_.score, screen_, speed_);
  state("latest frozen next_alias", latest_, frozen_, next_alias_);
  if (!state.loads()) return;
  if (groups_.empty()) fail("its city has no groups");
  destination_places_.clear();
  for (int group = 0; group < group_count(); ++group) {
    for (std::size_t index = 0; index < groups_[group].size(); ++index)
      destination_places_[groups_[group][index].id.value] = {{group}, index};
  }
  car_places_.clear();
  const std::set<std::size_t> free(free_places_.begin(), free_places_.end());
  for (std::size_t index = 0; index < cars_.size(); ++index) {
    if (!free.contains(index)) car_places_[cars_[index].latest.id.value] = index;
  }
  fills_.clear();
  for (const auto& timer : timers_) fills_.insert(timer.second);
}

const DestinationView& View::destination(events::DestinationId id) const {
  const auto [group, index] = destination_places_.at(id.value);
  return groups_[group.value][index];
}

double View::week_progress() const {
  return (report_.day * events::hours_per_day + report_.hour) /
         static_cast<double>(events::days_per_week * events::hours_per_day);
}

void View::hear_hour(const events::Hour& hour) {
  is_new_week_ = hour.week != report_.week;
  is_new_day_ = is_new_week_ || hour.day != report_.day;
  report_.week = hour.week;
  report_.day = hour.day;
  report_.hour = hour.hour;
}

// A car that has gone stands parked until a new one takes its place.
void View::hear_car(events::Car car, const events::Event& event) {
  const auto [place, is_new] =
      car_places_.try_emplace(car.id.value, free_places_.empty() ? cars_.size() : free_places_.back());
  if (is_new) {
    if (free_places_.empty()) cars_.emplace_back();
    else free_places_.pop_back();
  }
  CarView& view = cars_[place->second];
  if (is_new) view.alias = next_alias_.first == car.id.value ? std::exchange(next_alias_.second, {}) : "";
  if (car.state == events::CarState::gone) {
    car.state = events::CarState::parked;
    free_places_.push_back(place->second);
    car_places_.erase(place);
  }
  count(view.latest.state, -1);
  count(car.state, 1);
  if (view.latest.state != car.state) view = {car, event.time, event.line, frozen_, view.alias};
  view.latest = car;
}

void View::hear_warning(const events::Warning& warning) {
  const auto [timer, is_new] = timers_.try_emplace(warning.destination);
  if (!is_new) fills_.erase(fills_.find(timer->second));
  timer->second = *fills_.insert(warning.fill);
}

// The group's last destination takes its place.
void View::remove_destination(events::DestinationId id) {
  const auto [group, index] = destination_places_.at(id.value);
  std::vector<DestinationView>& others = groups_[group.value];
  report_.requests -= others[index].requests;
  others[index] = others.back();
  destination_places_[others[index].id.value].second = index;
  others.pop_back();
  destination_places_.erase(id.value);
  if (const auto timer = timers_.extract(id)) fills_.erase(fills_.find(timer.mapped()));
}

// A delivery that nobody asked for still scores, but leaves no debt.
void View::add_requests(events::DestinationId id, int change) {
  const auto [group, index] = destination_places_.at(id.value);
  DestinationView& destination = groups_[group.value][index];
  if (destination.requests + change < 0) return;
  destination.requests += change;
  report_.requests += change;
}

void View::count(events::CarState state, int change) {
  if (state != events::CarState::parked) report_.cars += change;
  if (is_stopped(state)) report_.stopped += change;
}

}  // namespace crosstown::city
