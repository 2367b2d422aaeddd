// The music's own picture of the city, built from events alone.
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "city/music/annotations.hpp"
#include "composer/kept.hpp"
#include "core/maths.hpp"

namespace crosstown::city {

// Where the listener stands: behind the game's camera.

struct Placement {
  double pan = 0;
  double gain = 1;
};

class Viewpoint {
 public:
  /// Sees the whole map.
  explicit Viewpoint(events::Map map);
  explicit Viewpoint(const events::Camera& camera) : camera_(camera) {}

  /// Full gain anywhere on the screen, and fading beyond its edges.
  Placement place(events::Point point) const;
  /// The square of the distance from the centre, where half the screen's width is 1.
  double remoteness(events::Point point) const;
  events::MilliTiles width() const { return camera_.width; }
  void keep(State& state) { state("centre width height", camera_.centre, camera_.width, camera_.height); }

 private:
  events::Camera camera_;
};

/// What the scenario says of the city, before any event does.
struct Town {
  int groups = 5;
  events::Map map{48, 28};
};

struct DestinationView {
  GroupId group;
  events::Point at;
  events::DestinationId id;
  std::int64_t requests = 0;

  void keep(State& state) { state("group at id requests", group, at, id, requests); }
};

struct CarView {
  events::Car latest;
  /// When it took its present state, and the event that said so.
  Micros since;
  events::LineNumber line = 0;
  /// How long the game had stood still by then.
  Micros frozen_before;
  /// The game's own id for it, unless that is its number.
  std::string alias;

  void keep(State& state) {
    state("latest since line frozen_before", latest, since, line, frozen_before);
    if (state.loads() || !alias.empty()) state.field("alias", alias);
  }
};

class View {
 public:
  explicit View(const Town& town) : viewpoint_(town.map), groups_(town.groups) {}

  void hear(const events::Event& event);
  void keep(State& state);

  int group_count() const { return static_cast<int>(groups_.size()); }
  /// Another game may have more groups than the scenario; they share voices.
  GroupId voice_of(GroupId group) const { return {group.value % group_count()}; }
  const std::vector<DestinationView>& destinations_of(GroupId group) const { return groups_[group.value]; }
  const DestinationView& destination(events::DestinationId id) const;
  /// Each keeps its place until it has gone.
  const std::vector<CarView>& cars() const { return cars_; }
  /// How long the car has been in its state, not counting pauses. Only while the game is running.
  Micros time_in_state(const CarView& car, Micros now) const {
    return now - car.since - (frozen_ - car.frozen_before);
  }

  const Report& report() const { return report_; }
  const Viewpoint& viewpoint() const { return viewpoint_; }
  /// Pans the note by the camera, and fades it off screen.
  void place(score::Note& note, events::Point at) const {
    const Placement placement = viewpoint_.place(at);
    note.pan = placement.pan;
    note.gain *= placement.gain;
  }
  events::ScreenName screen() const { return screen_; }
  events::GameSpeed speed() const { return speed_; }
  /// Neither paused nor behind another screen.
  bool is_running() const {
    return screen_ == events::ScreenName::game && speed_ != events::GameSpeed::paused;
  }
  /// Whether the latest event began a day, or a week.
  bool is_new_day() const { return is_new_day_; }
  bool is_new_week() const { return is_new_week_; }
  /// From 0 to 1.
  double week_progress() const;
  /// From 0 as the game begins to 1 after so many weeks.
  double progress(int weeks) const { return maths::progress(report_.week + week_progress(), 0, weeks); }
  Share fullest_timer() const { return fills_.empty() ? Share{} : *fills_.rbegin(); }

 private:
  void hear_hour(const events::Hour& hour);
  void hear_car(events::Car car, const events::Event& event);
  void hear_warning(const events::Warning& warning);
  void remove_destination(events::DestinationId id);
  void add_requests(events::DestinationId id, int change);
  void count(events::CarState state, int change);

  Viewpoint viewpoint_;
  std::vector<std::vector<DestinationView>> groups_;
  std::vector<CarView> cars_;
  /// Where each id is kept. Never iterated, since their order is not the same everywhere.
  std::unordered_map<int, std::pair<GroupId, std::size_t>> destination_places_;
  std::unordered_map<int, std::size_t> car_places_;
  std::vector<std::size_t> free_places_;
  /// Of the car that is about to be introduced.
  std::pair<int, std::string> next_alias_;
  std::map<events::DestinationId, Share> timers_;
  std::multiset<Share> fills_;

  Report report_;
  events::ScreenName screen_ = events::ScreenName::game;
  events::GameSpeed speed_ = events::GameSpeed::normal;
  Micros latest_;
  Micros frozen_;
  bool is_new_day_ = false;
  bool is_new_week_ = false;
};

}  // namespace crosstown::city
