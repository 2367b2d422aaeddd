// The current scale and note window, and the moves of the common-tone chord network.
// It knows nothing of the night's lift, which is added on the way out.
#pragma once

#include "composer/kept.hpp"
#include "composer/settings.hpp"

namespace crosstown::composer {

/// A change of key takes one of these, so most often a fourth or a fifth.
inline constexpr std::array key_steps{5, 7, 5, 7, 2, -2, 3, -3};

/// How many tones a change from `scale` must keep, in this week of the game.
int common_tones_for(const Settings& settings, int groups, const theory::Scale& scale, int week);

class Harmony {
 public:
  Harmony(const Settings& settings, int groups, Seed seed);

  /// Sets out from the chord that another scenario has left.
  void follow_on(const Harmony& before, bool keeps_key) {
    if (keeps_key || !settings_.key) key_ = before.key_;
    scale_ = before.scale_;
    window_ = before.window_;
    chord_ = before.chord_;
    chord_key_ = before.chord_key_;
    season = before.season;
  }

  const theory::Scale& scale() const { return scale_; }
  const theory::Window& window() const { return window_; }
  score::HarmonyChange report(score::HarmonyCause cause, score::Outcome outcome) const {
    return {cause, outcome, scale_, window_, {}, chord_, key()};
  }

  /// Empty unless the harmony was given as a chord.
  const std::optional<theory::Chord>& chord() const { return chord_; }
  /// Where the progression says N.C.
  bool has_no_chord() const { return chord_ && chord_->is_silent; }
  /// The chord's, or else those of the window with the root.
  theory::PitchSet chord_tones() const;
  theory::PitchClass bass() const { return chord_ ? chord_->bass.pitch_class() : scale_.root(); }
  /// The progression's, or else the one that lies around the scale.
  theory::Key key() const { return chord_ ? chord_key_ : theory::key_around(scale_, settings_.key); }
  /// The key that the network searches in.
  theory::PitchClass tonic() const { return key_; }
  void set_tonic(theory::PitchClass tonic) { key_ = tonic; }
  /// How far the progression has been moved from the key that it is written in.
  theory::Fifths distance() const { return chord_ ? distance_ : 0; }
  theory::Semitones shift() const { return theory::shift_for(distance()); }
  void set_distance(theory::Fifths distance) { distance_ = distance; }

  /// The next chord of a progression, if it comes by the end of this bar.
  struct Upcoming {
    BeatTicks at;
    theory::PitchClass bass;

    void keep(State& state) { state("at bass", at, bass); }
  };

  std::optional<Upcoming> upcoming;
  /// What a game that keeps time has said of it. The network grows bolder by the week, and darker by night.
  struct {
    int week = 0;
    bool is_night = false;
  } season;
  /// The chord's tones in every octave form a ladder. This climbs `rungs` from `pitch`; negative goes down,
  /// but never into the low register.
  theory::Pitch climb(theory::Pitch pitch, int rungs) const;
  theory::Pitch rung_of(GroupId group, int rungs) const {
    return climb(window_[group.value % window_.size()], rungs);
  }
  /// The bass note, from E2 up: lower roots vanish on small speakers.
  theory::Pitch low_root() const { return bass().from(40); }

  int common_tones(int week) const {
    return common_tones_for(settings_, static_cast<int>(window_.size()), scale_, week);
  }

  struct Request {
    score::HarmonyCause cause;
    int common_tones;
    bool new_key;
    bool night;
  };
  /// Searches the network. A timeout changes nothing.
  score::HarmonyChange change(const Request& request);
  /// Without a step, it moves by a small one toward the middle of the keyboard.
  score::HarmonyChange transpose(score::HarmonyCause cause, std::optional<theory::Semitones> step = {});
  /// Makes these very notes the harmony.
  score::HarmonyChange take(score::HarmonyCause cause, theory::PitchClass root, const theory::Window& notes);

  /// Leads the window to a chord.
  score::HarmonyChange take(score::HarmonyCause cause, const theory::Chord& chord, theory::Key key);

  void keep(State& state);

 private:
  theory::Semitones step_toward_middle();
  theory::Scale draw_root(const theory::Scale& home);

  const Settings& settings_;
  Rng rng_;
  theory::PitchClass key_;
  theory::Scale scale_;
  theory::Window window_;
  std::optional<theory::Chord> chord_;
  theory::Key chord_key_;
  theory::Fifths distance_ = 0;
};

}  // namespace crosstown::composer
