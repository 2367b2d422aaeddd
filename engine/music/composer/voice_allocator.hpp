// Stamps cues and hands them on. It keeps the voice limits, keeps the layers from clashing, and adds the
// night's lift and the tuning, so audio, MIDI and log all agree.
#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "composer/clock.hpp"
#include "composer/controllers.hpp"
#include "composer/ear.hpp"
#include "composer/former_layers.hpp"
#include "composer/settings.hpp"

namespace crosstown::composer {

/// For a generator that changes its limit as it plays.
struct LayerLimit {
  /// In place of the layer's own.
  std::optional<int> voices;
  Micros fade = seconds(0.05);
};

/// Of two notes that would clash, the one with the lesser role gives way, or else the later.
enum class Role { background, accompaniment, counter, line, fixed };

constexpr auto names_of(Role /*unused*/) {
  return name_array("background", "accompaniment", "counter", "line", "fixed");
}

/// How a note may give way to those of other layers.
struct Leeway {
  /// With none, it is accompaniment on a layer of the scenario's own, and background on a built-in one.
  std::optional<Role> role;
  /// What it may move to, besides its own octaves. With none, they are the tones of the chord.
  std::optional<theory::PitchSet> tones;
  theory::PitchRange range{28, 100};
  /// Whether it also keeps more than a tone from the tunes, where it can.
  bool leaves_room = false;
  /// The other notes of its chord.
  std::span<const theory::Pitch> taken;
};

/// The way that a generator plays.
class Voices {
 public:
  Voices(const Settings& settings, const instruments::Instruments& sounds, const Clock& clock,
         const Harmony& harmony, score::CueSink& sink)
      : settings_(settings), sounds_(sounds), clock_(clock), harmony_(harmony), sink_(sink) {}
  Voices(const Voices&) = delete;
  Voices& operator=(const Voices&) = delete;

  /// Gives the note its id. A limit or a clash may refuse it, and then the id names nothing.
  score::NoteId play(score::Note note, LayerLimit limit = {}, const Leeway& leeway = {});
  /// How far the latest note has moved to make way for another.
  theory::Semitones last_move() const { return last_move_; }
  void ramp(score::Ramp ramp);
  /// Does nothing if the note would be silent sooner anyway.
  void release(score::NoteId id, score::ReleaseReason why, Micros fade);
  /// Ends it by its own fade, if it is still being held.
  void let_go(score::NoteId id, score::ReleaseReason why);
  void announce(decltype(score::Cue::what) what) {
    sink_.play({clock_.now(), clock_.frame(), std::move(what)});
  }

  /// The row that plays when `sound` is asked for.
  Sound in_place_of(Sound sound) const { return sounds_.in_place_of(sound); }
  /// Whether the note sounds, and has not been released or stolen.
  bool is_held(score::NoteId id) const;
  bool is_pedalled(score::NoteId id) const { return is_held(id) && sounding_[index_of(id)].is_pedalled; }
  bool is_resting(const score::Layer& layer) const {
    return resting_.contains(LayerId{layer.index}) || (has_no_chord_ && layer.voices.needs_chord);
  }
  /// Whether a stinger has the layer.
  bool is_taken(const score::Layer& layer) const {
    return taken_until_.contains(LayerId{layer.index}) &&
           clock_.now() < taken_until_.at(LayerId{layer.index});
  }
  bool is_lifted() const { return is_lifted_; }
  /// Whether no later note of its layer has been played.
  bool is_latest(score::NoteId id) const;
  Controllers& controllers() { return controllers_; }
  Ear& ear() { return ear_; }

 private:
  friend class VoiceAllocator;

  /// What the other layers need to know of a note that heeds them.
  struct Standing {
    Role role = Role::accompaniment;
    /// With the tuning of its sound.
    theory::Pitch heard = 0;
    /// Its layer has a touch. Two notes of a city's own generators are left to the network's `tension`.
    bool is_of_band = false;

    void keep(State& state) { state("role heard is_of_band", role, heard, is_of_band); }
  };

  struct Sounding {
    score::NoteId id;
    const score::Layer* layer;
    std::optional<theory::Pitch> pitch;
    BeatTicks onset;
    Frames silent_at;
    Frames fade_out;
    bool is_written;
    bool is_of_phrase;
    int part;
    Frames key_up;
    std::optional<Standing> standing;
    bool released = false;
    /// By either pedal, and by the sostenuto.
    bool is_pedalled = false;
    bool is_caught = false;

    void keep(State& state);
  };

  /// A note that a new one must not clash with.
  struct Obstacle {
    theory::Pitch heard;
    /// It will be sounding before the new one has been held for long.
    bool is_near;
    bool is_of_phrase;
  };

  // These are in clashes.cpp.
  std::optional<Standing> standing_of(const score::Note& note, const Leeway& leeway) const;
  bool would_meet(const Sounding& other, const score::Note& note, const Standing& standing) const;
  bool yields_to(const Sounding& other, const Standing& standing) const;
  std::vector<Obstacle> obstacles_to(const score::Note& note, const Standing& standing) const;
  theory::Semitones best_move(const score::Note& note, const Standing& standing, const Leeway& leeway,
                              const std::vector<Obstacle>& obstacles) const;
  bool is_beside_own(const score::Note& note, theory::Semitones move) const;
  /// Moves or shortens the note, and returns false if it is better left out.
  bool give_way(score::Note& note, Standing& standing, const Leeway& leeway);
  void damp_clashes_with(const score::Note& note, const Standing& standing);
  void damp_strangers_to(theory::PitchSet chord);
  /// How far the night moves the notes that are not written.
  theory::Semitones night_shift() const;

  /// The end of `sounding_` if the note is over.
  std::size_t index_of(score::NoteId id) const;
  std::optional<score::DropReason> make_room_in_layer(const score::Note& note, LayerLimit limit);
  std::optional<score::DropReason> make_room_in_mix(const score::Note& note);
  BeatTicks true_grid(BeatTicks grid) const;
  void tune(score::Note& note) const;
  void follow(score::Control control);
  void set_pedalled(Sounding& note, bool is_pedalled);
  void strike_again(const score::Note& note);
  void fade_for_harmony(Sounding& note);
  void fade(Sounding& note, score::ReleaseReason why, Micros length);
  void fade(Sounding& note, score::ReleaseReason why, Frames length);

  const Settings& settings_;
  const instruments::Instruments& sounds_;
  const Clock& clock_;
  const Harmony& harmony_;
  score::CueSink& sink_;
  Ear ear_;
  theory::Semitones last_move_ = 0;
  Controllers controllers_{settings_, [this](const score::Control& control) { follow(control); }};
  std::function<void(score::Note&)> revise_;
  /// Oldest first.
  std::vector<Sounding> sounding_;
  std::set<LayerId> resting_;
  std::map<LayerId, BeatTicks> taken_until_;
  bool has_no_chord_ = false;
  bool is_lifted_ = false;
  int notes_ = 0;
  int peak_voices_ = 0;
};

/// What only the composer itself may do with them.
class VoiceAllocator : public Voices {
 public:
  using Voices::Voices;

  /// Takes over the notes of another scenario, which ring out unless the next chord clashes with them.
  void follow_on(const VoiceAllocator& before, FormerLayers& former);
  /// Lets `revise` change each note before it is played.
  void revise_with(std::function<void(score::Note&)> revise) { revise_ = std::move(revise); }
  void keep(State& state);

  /// Fades the layer's notes, but for those of phrases.
  void stop(const score::Layer& layer);
  /// Ends all its notes at once, for a layer that has been faded out.
  void silence(const score::Layer& layer);
  void release_all(Micros fade);
  /// A resting layer's notes are not played, unless they belong to a phrase that has begun.
  void set_resting(const score::Layer& layer, bool rests);
  BeatTicks& taken_until(const score::Layer& layer) { return taken_until_[{layer.index}]; }

  /// Announces the harmony as it sounds, and fades the notes that would clash with it.
  void announce_harmony(score::HarmonyChange change);
  /// Every pitched note fades, since the lift is not a whole number of semitones.
  void set_lifted(bool lifted);

  /// When the last note will have ended.
  Frames silent_at() const;
  std::int64_t notes() const { return notes_; }
  int peak_voices() const { return peak_voices_; }
};

}  // namespace crosstown::composer
