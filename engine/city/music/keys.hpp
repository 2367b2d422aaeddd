// The keys that the city adds under `music`. docs/composing/music.md explains each.
#pragma once

#include "city/music/metro_settings.hpp"
#include "composer/settings.hpp"
#include "core/maths.hpp"

namespace crosstown::city {

/// A setting that may move as the game goes on.
struct Arc {
  double from = 0;
  double to = 0;

  /// `progress` runs from 0 to 1.
  double at(double progress) const { return maths::blend(from, to, progress); }
};

void read(const Field& field, Arc& arc, Range range);
void describe(Arc arc, Declaration& key);

/// How likely each occasion is to bring a change.
struct Occasions {
  Share destination;
  Share connection;
  Share day;
  BeatTicks rest;

  void keys(auto& key) {
    key("destination", destination,
        "The chance that a new destination brings a change, on the next bar line.", any_share);
    key("connection", connection, "The chance that a new connection brings a change.", any_share);
    key("day", day, "The chance that a new day brings a change.", any_share);
    key("rest", rest, "The least time between changes.", Range{0, 4096});
  }
};

enum class Redraw { one, all };
constexpr auto names_of(Redraw /*unused*/) { return name_array("one", "all"); }

enum class Order { random, in_order };
constexpr auto names_of(Order /*unused*/) { return name_array("random", "in_order"); }

struct MusicKeys {
  Occasions chord_changes{percent(70), percent(25), percent(50), beats(16)};
  Share week_transposes = percent(50);
  std::vector<theory::Rhythm> rhythms = theory::rhythms_named("duplets");
  Occasions rhythm_changes{percent(50), percent(15), percent(40), beats(16)};
  Redraw redraw = Redraw::one;
  Order redraw_order = Order::random;
  int arc_weeks = 5;
  MetroSettings metro;

  static const MusicKeys& in(const composer::Settings& settings) { return settings.added.of<MusicKeys>(); }

  void keys(auto& key) {
    key("chord_changes", chord_changes, "When the chord changes.");
    key("week_transposes", week_transposes,
        "The chance that a new week moves everything by a step, a third or a fourth.", any_share);
    key("rhythms", rhythms, "What the colour groups draw their rhythms from.");
    key("rhythm_changes", rhythm_changes, "When rhythms are drawn again.");
    key("redraw", redraw, "Whether one group or all of them get a new rhythm.");
    key("redraw_order", redraw_order, "Whether groups and rhythms are taken at random or in order.");
    key("arc_weeks", arc_weeks, "How long a value written as {from: A, to: B} takes to move.",
        Range{1, 1000, "weeks"});
    key.fixed("metro", metro, "Written notes in place of the chord network, in the manner of Mini Metro.");
  }
};

/// Under `music.effects`.
struct EffectKeys {
  bool night_lift = true;
  Share night_echo = percent(100);
  double screen_low_pass = 1000;
  double edit_low_pass = 2400;
  double bend = 50;

  static const EffectKeys& in(const composer::Settings& settings) {
    return settings.effects.added.of<EffectKeys>();
  }

  void keys(auto& key) {
    constexpr Range audible{20, 20'000, "hertz"};
    key("night_lift", night_lift,
        "Whether night lifts the pitched layers by 27/16, which is nine semitones and 5.9 cents.");
    key("night_echo", night_echo, "How much of each layer's echo send is heard at night.", any_share);
    key("screen_low_pass", screen_low_pass, "The low-pass behind a menu or the week-end screen.", audible);
    key("edit_low_pass", edit_low_pass, "The low-pass while roads are edited.", audible);
    key("bend", bend,
        "How far a pause bends the whole mix for a moment. Menus, zooms and falling trees bend it less.",
        Range{0, 200, "cents"});
  }
};

extern const composer::HarmonySource metro_source;

}  // namespace crosstown::city
