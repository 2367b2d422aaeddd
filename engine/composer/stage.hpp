// What the parts of the music share.
#pragma once

#include "composer/city_view.hpp"
#include "composer/harmony.hpp"
#include "composer/performer.hpp"

namespace crosstown::composer {

/// An event that a note will answer.
struct Prompt {
  events::LineNumber line = 0;
  Micros time;
};

inline Prompt prompt_of(const events::Event& event) { return {event.line, event.time}; }

struct Stage {
  Stage(Settings chosen, const Town& town, Seed piece, SampleRate rate, score::Player& player)
      : settings(std::move(chosen)),
        seed(piece),
        clock(settings.tempo, rate),
        city(town),
        harmony(settings, town.groups, piece),
        performer(settings, agenda, clock, player),
        rhythms(town.groups) {}

  Micros time() const { return clock.time_at(agenda.now()); }
  Frames frames(Micros length) const { return clock.rate().frames(length); }
  Frames frames(BeatTicks length) const { return clock.frame_at(length); }
  /// For a note that sounds now.
  score::Cause cause(Prompt prompt) const { return {prompt.line, performer.frame() - frames(prompt.time)}; }
  /// The value of a setting at this point of the game.
  double now_on(Arc arc) const {
    return arc.at(maths::progress(city.report().week + city.week_progress(), 0, settings.arc_weeks));
  }
  /// Pans the note by the camera, and fades it off screen.
  void place(score::Note& note, events::Point at) const {
    const Placement placement = city.viewpoint().place(at);
    note.pan = placement.pan;
    note.gain *= placement.gain;
  }

  /// Announces a move of the harmony, and has the layers follow once all the moves of this tick are made.
  void publish(const score::HarmonyChange& change) {
    performer.announce_harmony(change);
    if (change.outcome == score::Outcome::timeout || std::exchange(has_new_chord, true)) return;
    const auto tell_layers = [this] {
      has_new_chord = false;
      for (const auto& listener : on_chord) listener();
    };
    agenda.at(agenda.now(), tell_layers, Phase::rhythm);
  }

  /// Parts read these as they play, so a change takes effect at their next note.
  Settings settings;
  const Seed seed;
  const BeatClock clock;
  Agenda agenda;
  CityView city;
  Harmony harmony;
  Performer performer;
  /// Empty for a group until it has a destination.
  Table<GroupId, std::optional<theory::Rhythm>> rhythms;
  /// How far the open requests have moved the music from pads (0) to pulses (1).
  double drive = 0;
  /// Called once after the harmony of a tick has moved, before any other note of that tick.
  std::vector<std::function<void()>> on_chord;
  /// Called after the groups' rhythms have been redrawn.
  std::vector<std::function<void()>> on_rhythm;
  /// Plays a note in the bass, in place of its last.
  std::function<void(theory::Pitch, bool reversed, BeatTicks grid)> play_bass;
  bool has_new_chord = false;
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
