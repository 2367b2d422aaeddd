// What the parts of the music share.
#pragma once

#include "composer/city_view.hpp"
#include "composer/harmony.hpp"
#include "composer/performer.hpp"

namespace crosstown::composer {

struct Stage {
  Stage(const Settings& chosen, const Town& town, Seed piece, SampleRate rate, score::Player& player)
      : settings(chosen),
        seed(piece),
        clock(chosen.tempo, rate),
        city(town),
        harmony(chosen, town.groups, piece),
        performer(agenda, clock, player) {}

  Micros time() const { return clock.time_at(agenda.now()); }
  Frames frames(Micros length) const { return clock.rate().frames(length); }
  Frames frames(BeatTicks length) const { return clock.frame_at(length); }
  /// For a note that sounds now, in answer to an event.
  score::Cause cause(events::LineNumber line, Micros when) const {
    return {line, performer.frame() - frames(when)};
  }

  const Settings& settings;
  const Seed seed;
  const BeatClock clock;
  Agenda agenda;
  CityView city;
  Harmony harmony;
  Performer performer;
  /// How far the open requests have moved the music from pads (0) to pulses (1).
  double drive = 0;
  /// Called after each change of chord, before any other note of that tick.
  std::vector<std::function<void()>> on_chord;
};

/// One strand of the music. It puts its own tasks on the agenda.
class Part {
 public:
  Part() = default;
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  virtual ~Part() = default;

  /// The city view has already taken the event in.
  virtual void hear(const events::Event& /*event*/) {}
};

}  // namespace crosstown::composer
