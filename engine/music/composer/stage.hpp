// What the parts of the music share.
#pragma once

#include <map>
#include "composer/city_view.hpp"
#include "composer/composition.hpp"
#include "composer/form_place.hpp"
#include "composer/harmony.hpp"
#include "composer/voice_allocator.hpp"

namespace crosstown::composer {

/// An event that a note will answer.
struct Trigger {
  events::LineNumber line = 0;
  Micros time;
};

inline Trigger trigger_of(const events::Event& event) { return {event.line, event.time}; }

struct Stage;

/// What one scenario leaves to the next, which takes over from it on a bar line.
struct Handover {
  const Stage& before;
  /// Whether the form goes on from the same section and bar.
  bool keeps_place;
  /// The latest that the game has given, by name.
  const std::map<std::string, double>& parameters;
};

/// A bar, as its keys and its place in the form have it.
struct BarView {
  /// From 1.
  std::int64_t number;
  const FormPlace& form;
  const Settings& settings;
};

struct Stage {
  /// What the next bar line will bring, as things stand.
  struct NextBar {
    FormPlace form;
    /// Of the section that begins there, if one does.
    std::optional<Arrangement> section;
    bool is_end = false;
  };

  /// `its_composition`, `its_timeline` and `sink` must outlive it.
  Stage(const Composition& its_composition, const Town& town, Seed piece, Timeline& its_timeline,
        score::CueSink& sink, const Handover* its_handover = nullptr);

  Micros time() const { return timeline.time_at(agenda.now()); }
  Tempo tempo() const { return timeline.tempo_at(agenda.now()); }
  Bar bar() const { return timeline.bar_at(agenda.now()); }
  double weight() const { return timeline.weight_at(agenda.unswung_now()); }

  BarView this_bar() const { return {bar().number, form, settings}; }
  BarView coming_bar() const {
    return {bar().number + 1, next_bar.form, next_bar.section ? next_bar.section->music : settings};
  }
  bool is_last_bar_of_section() const { return next_bar.section || next_bar.is_end; }
  Swing swing_of(const Manner& manner) const {
    return Swing::of(settings.swing_step, manner.swing.value_or(settings.swing));
  }

  // Lengths, from now.
  Frames frames(Micros length) const { return timeline.rate().frames(length); }
  Frames frames(BeatTicks length) const { return timeline.frames_in(length, agenda.now()); }
  Micros time(BeatTicks length) const { return timeline.time_in(length, agenda.now()); }
  BeatTicks ticks(Micros length) const { return timeline.ticks_in(length, agenda.now()); }

  const score::Layer* layer(std::string_view name) const { return settings.layers.named(name).row.get(); }

  /// For a note that sounds now.
  score::Cause cause(Trigger trigger) const { return {trigger.line, voices.frame() - frames(trigger.time)}; }
  /// The value of a setting at this point of the game.
  double now_on(Arc arc) const { return arc.at(city.progress(settings.arc_weeks)); }
  /// Pans the note by the camera, and fades it off screen.
  void place(score::Note& note, events::Point at) const {
    const Placement placement = city.viewpoint().place(at);
    note.pan = placement.pan;
    note.gain *= placement.gain;
  }

  /// Announces a move of the harmony, and has the layers follow once all the moves of this tick are made.
  void publish(const score::HarmonyChange& change);

  /// Throws an Error if `set` would refuse these keys.
  void check(const Node& keys) const;
  /// Changes keys for the rest of the piece, except where a later section has its own.
  void set(const Node& keys, Micros fade = usual_fade);
  void set_parameter(std::size_t index, double value);
  /// Brings the parameters up to date, and the numbers that follow them.
  void follow_parameters();
  /// The keys that would be in force, if the section began now.
  Arrangement arrangement_in(const Section& section) const;
  void take_section(const Section& section);

  static constexpr Micros usual_fade = seconds(0.05);
  static constexpr BeatTicks parameter_step = one_beat / 8;

  /// Only while the parts are being made, and null for the scenario that opens the piece.
  const Handover* handover;
  const Composition& composition;
  ParameterValues parameters;
  /// For reading keys into an arrangement.
  const ScoreScope scope;
  /// The scenario's keys, with all that has been set since.
  Arrangement own;
  /// The same under the section that is playing. Parts read these as they play, so a change takes effect at
  /// their next note.
  Arrangement arrangement;
  const Settings& settings = arrangement.music;
  const Seed seed;
  Timeline& timeline;
  Agenda agenda;
  const BeatTicks opened_at = agenda.now();
  CityView city;
  Harmony harmony;
  VoiceAllocator voices;
  FormPlace form;
  NextBar next_bar;
  Playhead<theory::Progression> progression_playhead;

  /// Empty for a group until it has a destination.
  Table<GroupId, std::optional<theory::Rhythm>> rhythms;
  /// How far the open requests have moved the music from pads (0) to pulses (1).
  double drive = 0;
  /// Called once after the harmony of a tick has moved, before any other note of that tick.
  std::vector<std::function<void()>> on_chord;
  /// Called after the groups' rhythms have been redrawn.
  std::vector<std::function<void()>> on_rhythm;
  /// Called after any key has changed, with how the mix should get there.
  std::vector<std::function<void(score::MixMove)>> on_settings;
  /// Called as a section begins, once its keys are in force.
  std::vector<std::function<void()>> on_section;
  /// Called after `next_bar` has changed.
  std::vector<std::function<void()>> on_next_bar;
  /// Tells the score that something has happened in the music itself, such as a honk.
  std::function<void(std::string_view signal, Trigger)> raise = [](std::string_view /*signal*/,
                                                                   Trigger /*trigger*/) {};
  /// By layer: until when a stinger has it.
  std::map<int, BeatTicks> busy_until;
  /// Plays a note in the bass, in place of its last.
  std::function<void(theory::Pitch, bool reversed, BeatTicks grid)> play_bass;
  bool has_new_chord = false;
  /// The piece has ended, and a cadence is to come.
  bool is_closing = false;

 private:
  void tell_of_settings(score::MixMove move);
};

/// One chord of the cadence, which is the harmony already.
struct ClosingChord {
  BeatTicks length;
  bool is_last;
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
  /// Nothing else is left on the agenda.
  virtual void close(const ClosingChord& /*chord*/) {}
};

}  // namespace crosstown::composer
