// The long form lies over the sections. It is a row of waves, each a few minutes long and each a row of
// steps. A step is as long as the chords and the tunes take to come round together.
#pragma once

#include "composer/form_place.hpp"
#include "composer/settings.hpp"

namespace crosstown::composer {

/// In their order within a wave, which ends with one of the last two.
enum class Episode { theme, departure, rise, climax, ebb, solo, rest };

constexpr auto names_of(Episode /*unused*/) {
  return name_array("theme", "departure", "rise", "climax", "ebb", "solo", "rest");
}

/// At which each layer plays just as its keys say.
inline constexpr double usual_tension = 0.7;

/// Where the music stands in its long form. All but the place is drawn afresh from the seed at each step.
struct Stage {
  std::int64_t wave = -1;
  int step = 0;
  /// In this wave. It is 0 where there is no long form.
  int steps = 0;
  /// The form's count as the step began, and how long it should last.
  std::int64_t began_at = 0;
  std::int64_t bars = 1;
  /// The theme's step is taken again, a few times at most, until the lead has played in it.
  bool has_had_lead = false;
  int waits = 0;

  Episode episode = Episode::theme;
  /// From 0 to 1, as the step begins and as it ends.
  double tension = usual_tension;
  double goal = usual_tension;
  theory::Relation key = theory::Relation::home;
  /// 0 while the first of the leads has the tune. Any other number picks one of the rest.
  int lead = 0;

  bool is(Episode one) const { return steps > 0 && episode == one; }
  double tension_in(const FormPlace& place) const;
  /// How things stand in a bar that follows. Only on its bar line may a step begin.
  Stage in(const FormPlace& place, const Settings& settings, Seed seed, bool is_on_bar_line) const;

  void keep(State& state) {
    state("wave step steps began_at bars has_had_lead waits", wave, step, steps, began_at, bars, has_had_lead,
          waits);
    state("episode tension goal key lead", episode, tension, goal, key, lead);
    bars = std::max<std::int64_t>(1, bars);
  }

  friend bool operator==(const Stage&, const Stage&) = default;
};

/// The first of the leads, or else the first layer that has a tune. It may be null.
const LayerSettings* first_lead(const Settings& settings);
/// The layer whose turn it is to take its phrases over, or null.
const LayerSettings* deputy_lead(const Stage& stage, const Settings& settings);

/// The line of the timing log for a step.
score::Remark remark_on(const Stage& stage, const LayerSettings* deputy);

}  // namespace crosstown::composer
