// The composer's own picture of the city, built from events alone.
#pragma once

#include <unordered_map>
#include <vector>

#include "events/event.hpp"
#include "score/cue.hpp"

namespace crosstown::composer {

/// What the scenario says of the city, before any event does.
struct Town {
  int groups = 5;
  events::Map map{48, 28};
};

struct DestinationView {
  events::Point at;
  std::int64_t requests = 0;
};

struct CarView {
  events::Car latest;
  /// When it took its present state, and the event that said so.
  Micros since;
  events::LineNumber line = 0;
};

class CityView {
 public:
  explicit CityView(const Town& town) : map_(town.map), groups_(town.groups) {}

  void hear(const events::Event& event);

  int group_count() const { return static_cast<int>(groups_.size()); }
  /// Another game may have more groups than the scenario; they share voices.
  GroupId voice_of(GroupId group) const { return {group.value % group_count()}; }
  const std::vector<DestinationView>& destinations_of(GroupId group) const { return groups_[group.value]; }
  /// In the order that they were first seen.
  const std::vector<CarView>& cars() const { return cars_; }
  const score::CityReport& report() const { return report_; }
  /// Whether the latest event began a day.
  bool is_new_day() const { return is_new_day_; }
  /// From -1 at the left edge to 1 at the right.
  double across(events::Point point) const;

 private:
  void hear_hour(const events::Hour& hour);
  void hear_car(const events::Car& car, const events::Event& event);
  void add_requests(events::DestinationId id, int change);
  void count(events::CarState state, int change);

  events::Map map_;
  std::vector<std::vector<DestinationView>> groups_;
  std::vector<CarView> cars_;
  /// Where each id is kept. Never iterated, since their order is not the same everywhere.
  std::unordered_map<int, std::pair<GroupId, std::size_t>> destination_places_;
  std::unordered_map<int, std::size_t> car_places_;
  score::CityReport report_;
  bool is_new_day_ = false;
};

}  // namespace crosstown::composer
