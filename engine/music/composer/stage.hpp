// What the parts of the music share.
#pragma once

#include "composer/city_view.hpp"
#include "composer/harmony.hpp"
#include "composer/voice_allocator.hpp"

namespace crosstown::composer {

/// An event that a note will answer.
struct Trigger {
  events::LineNumber line = 0;
  Micros time;
};

inline Trigger trigger_of(const events::Event& event) { return {event.line, event.time}; }

struct Stage {
  /// `sounds` and `sink` must outlive it.
  Stage(const Arrangement& opening, const instruments::Instruments& sounds, const Town& town, Seed piece,
        SampleRate rate, score::CueSink& sink)
      : arrangement(opening),
        scope{{.is_playing = true}, &sounds},
        seed(piece),
        timeline(settings.tempo, rate),
        city(town),
        harmony(settings, town.groups, piece),
        voices(settings, sounds, agenda, timeline, sink),
        rhythms(town.groups) {}

  Micros time() const { return timeline.time_at(agenda.now()); }
  Tempo tempo() const { return timeline.tempo_at(agenda.now()); }
  Bar bar() const { return timeline.bar_at(agenda.now()); }
  double weight() const { return timeline.weight_at(agenda.now()); }

  // Lengths, from now.
  Frames frames(Micros length) const { return timeline.rate().frames(length); }
  Frames frames(BeatTicks length) const { return timeline.frames_in(length, agenda.now()); }
  Micros time(BeatTicks length) const { return timeline.time_in(length, agenda.now()); }
  BeatTicks ticks(Micros length) const { return timeline.ticks_in(length, agenda.now()); }

  const score::Layer* layer(std::string_view name) const { return settings.layers.named(name).row.get(); }

  /// For a note that sounds now.
  score::Cause cause(Trigger trigger) const { return {trigger.line, voices.frame() - frames(trigger.time)}; }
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
    voices.announce_harmony(change);
    if (change.outcome == score::Outcome::timeout || std::exchange(has_new_chord, true)) return;
    const auto tell_layers = [this] {
      has_new_chord = false;
      for (const auto& listener : on_chord) listener();
    };
    agenda.at(agenda.now(), tell_layers, Phase::rhythm);
  }

  /// Parts read these as they play, so a change takes effect at their next note.
  Arrangement arrangement;
  const Settings& settings = arrangement.music;
  /// For reading keys into the arrangement.
  const instruments::SoundScope scope;
  const Seed seed;
  Timeline timeline;
  Agenda agenda{timeline};
  CityView city;
  Harmony harmony;
  VoiceAllocator voices;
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
