// The city's occasions move the harmony through the chord network, and redraw the rhythms.
#pragma once

#include "city/music/city_music.hpp"
#include "composer/network.hpp"

namespace crosstown::city {

/// Asks for a change by chance, with a rest between.
class OccasionWatch : public Part {
 public:
  void keep(State& state) override { state("dice", dice_); }

 protected:
  OccasionWatch(Performance& performance, std::string_view stream)
      : performance_(performance), dice_(performance.piece.seed, stream) {}

  void watch(const events::Event& event, const Occasions& chances, composer::BarChanges& changes) {
    const auto consider = [&](score::HarmonyCause cause, Share chance) {
      if (performance_.clock.next_bar_line() >= changes.latest() + chances.rest && dice_.chance(chance))
        changes.ask(cause);
    };
    if (event.as<events::Destination>() != nullptr) consider("destination", chances.destination);
    if (event.as<events::Connection>() != nullptr) consider("connection", chances.connection);
    if (city_.view().is_new_day()) consider("day", chances.day);
  }

  Performance& performance_;
  CityMusic& city_ = CityMusic::in(performance_.piece.extensions);
  const MusicKeys& keys_ = city_.keys();

 private:
  Rng dice_;
};

class ChordChanges final : public OccasionWatch {
 public:
  explicit ChordChanges(Performance& performance) : OccasionWatch(performance, "chord occasions") {}

  // Most events are of cars, so they are passed over first.
  void on_event(const events::Event& event) override {
    if (event.as<events::Car>() != nullptr || !network_.is_in_charge()) return;
    if (city_.view().is_new_week() && network_.may_transpose(keys_.week_transposes, "week")) return;
    watch(event, keys_.chord_changes, network_.changes());
  }

 private:
  composer::NetworkHarmony& network_ = *performance_.parts.find<composer::NetworkHarmony>();
};

/// Decides which rhythm each colour group plays.
class Groove final : public OccasionWatch {
 public:
  explicit Groove(Performance& performance) : OccasionWatch(performance, "rhythm occasions") {
    performance.clock.every_bar([this] { welcome_groups(); }, Phase::rhythm);
  }

  void on_event(const events::Event& event) override { watch(event, keys_.rhythm_changes, changes_); }
  void keep(State& state) override {
    OccasionWatch::keep(state);
    state("rng changes playing redraws assignments", rng_, changes_, playing_, redraws_, assignments_);
  }
  /// For a script: at the next bar line one group, or with no id all of them, draws from `choices`, or the
  /// usual if that is empty.
  void force_soon(GroupId group, const std::vector<theory::Rhythm>& choices) {
    performance_.clock.at(performance_.clock.next_bar_line(), force_(group, choices), Phase::rhythm);
  }

 private:
  void force(GroupId group, const std::vector<theory::Rhythm>& choices) {
    welcome_groups();
    for (const GroupId playing : playing_) {
      if (!group || group == playing) assign(playing, choices.empty() ? keys_.rhythms : choices);
    }
    ++city_.rhythm_draws;
  }

  void welcome_groups() {
    for (const GroupId group : city_.rhythms.ids()) {
      if (city_.rhythms[group] || city_.view().destinations_of(group).empty()) continue;
      playing_.push_back(group);
      assign(group, keys_.rhythms);
      ++city_.rhythm_draws;
    }
  }

  void redraw() {
    if (playing_.empty()) return;
    if (keys_.redraw == Redraw::all) {
      for (const GroupId group : playing_) assign(group, keys_.rhythms);
    } else {
      const bool in_order = keys_.redraw_order == Order::in_order;
      assign(in_order ? playing_[redraws_++ % playing_.size()] : rng_.pick(playing_), keys_.rhythms);
    }
    ++city_.rhythm_draws;
  }

  void assign(GroupId group, const std::vector<theory::Rhythm>& choices) {
    const bool in_order = keys_.redraw_order == Order::in_order;
    city_.rhythms[group] = in_order ? choices[assignments_++ % choices.size()] : rng_.pick(choices);
    performance_.voices.announce(score::RhythmChange{city_.layer("pulse"), group, *city_.rhythms[group]});
  }

  Rng rng_{performance_.piece.seed, "groove"};
  composer::BarChanges changes_{performance_.clock, Phase::rhythm,
                                [this](score::HarmonyCause /*cause*/) { redraw(); }};
  /// The groups that have a rhythm, as they arrived.
  std::vector<GroupId> playing_;
  std::size_t redraws_ = 0;
  std::size_t assignments_ = 0;
  Action<GroupId, std::vector<theory::Rhythm>> force_{performance_.clock, "force", this, &Groove::force};
};

}  // namespace crosstown::city
