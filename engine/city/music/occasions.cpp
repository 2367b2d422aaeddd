#include "city/music/occasions.hpp"

namespace crosstown::city {

void OccasionWatch::watch(const events::Event& event, const Occasions& chances,
                          composer::BarChanges& changes) {
  const auto consider = [&](score::HarmonyCause cause, Share chance) {
    if (performance_.clock.next_bar_line() >= changes.latest() + chances.rest && dice_.chance(chance))
      changes.ask(cause);
  };
  if (event.as<events::Destination>() != nullptr) consider("destination", chances.destination);
  if (event.as<events::Connection>() != nullptr) consider("connection", chances.connection);
  if (city_.view().is_new_day()) consider("day", chances.day);
}

// Most events are of cars, so they are passed over first.
void ChordChanges::on_event(const events::Event& event) {
  if (event.as<events::Car>() != nullptr || !network_.is_in_charge()) return;
  if (city_.view().is_new_week() && network_.may_transpose(keys_.week_transposes, "week")) return;
  watch(event, keys_.chord_changes, network_.changes());
}

Groove::Groove(Performance& performance) : OccasionWatch(performance, "rhythm occasions") {
  performance.clock.every_bar([this] { welcome_groups(); }, Phase::rhythm);
}

void Groove::welcome_groups() {
  for (const GroupId group : city_.rhythms.ids()) {
    if (city_.rhythms[group] || city_.view().destinations_of(group).empty()) continue;
    playing_.push_back(group);
    assign(group, keys_.rhythms);
    ++city_.rhythm_draws;
  }
}

void Groove::redraw() {
  if (playing_.empty()) return;
  if (keys_.redraw == Redraw::all) {
    for (const GroupId group : playing_) assign(group, keys_.rhythms);
  } else {
    const bool in_order = keys_.redraw_order == Order::in_order;
    assign(in_order ? playing_[redraws_++ % playing_.size()] : rng_.pick(playing_), keys_.rhythms);
  }
  ++city_.rhythm_draws;
}

void Groove::force(GroupId group, const std::vector<theory::Rhythm>& choices) {
  welcome_groups();
  for (const GroupId playing : playing_) {
    if (!group || group == playing) assign(playing, choices.empty() ? keys_.rhythms : choices);
  }
  ++city_.rhythm_draws;
}

void Groove::assign(GroupId group, const std::vector<theory::Rhythm>& choices) {
  const bool in_order = keys_.redraw_order == Order::in_order;
  city_.rhythms[group] = in_order ? choices[assignments_++ % choices.size()] : rng_.pick(choices);
  performance_.voices.announce(score::RhythmChange{city_.layer("pulse"), group, *city_.rhythms[group]});
}

}  // namespace crosstown::city
