// Plays the notes of a written layer.
#pragma once

#include "composer/generator.hpp"

namespace crosstown::composer {

struct Stroke {
  /// Empty for a drum.
  std::optional<theory::Pitch> pitch;
  BeatTicks length;
  /// A factor on the velocity.
  double stress = 1;
  /// In place of the layer's.
  std::optional<double> velocity;
  /// Empty for the layer's.
  std::string_view articulation;
  /// A slur joins it to the note before, and to the next.
  bool is_slurred = false;
  bool slurs_on = false;
  Leeway leeway;
};

/// Turns a stroke into a note, by a Touch.
class NotePlayer {
 public:
  explicit NotePlayer(const LayerContext& context) : context_(context) {}

  score::Note note_for(const Touch& touch, const Stroke& stroke);
  /// `swell` is a hairpin's factor on the expression, as the note begins.
  score::NoteId play(const score::Note& note, double swell = 1, const Leeway& leeway = {});
  /// It plays nothing if the touch is disabled.
  score::NoteId play(const Touch& touch, const Stroke& stroke);

  /// The sound that it will play.
  Sound sound_of(const Touch& touch) const { return context_.voices.in_place_of(touch.sound); }
  /// For a phrase or a file.
  void move(const theory::PhraseControl& control, const Touch& touch, int part = 0);

  /// Ends the notes that are being held, but for those of the phrase with this name.
  void let_go(score::ReleaseReason why, std::optional<std::string_view> but_for = {});
  /// Call it whenever the keys have changed.
  void let_go_if_disabled(const Touch& touch) {
    if (std::exchange(was_enabled_, touch.enabled) && !touch.enabled) let_go(score::ReleaseReason::stopped);
  }

  void keep(State& state) {
    state("was_enabled held last_pitch last_end", was_enabled_, held_, last_pitch_, last_end_);
  }

 private:
  struct Held {
    score::NoteId id;
    std::string phrase;

    void keep(State& state) { state("id phrase", id, phrase); }
  };

  LayerContext context_;
  bool was_enabled_ = context_.layer.traits().is_enabled;
  std::vector<Held> held_;
  std::optional<theory::Pitch> last_pitch_;
  BeatTicks last_end_;
};

}  // namespace crosstown::composer
