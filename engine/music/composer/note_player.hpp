// Plays the notes of a written layer.
#pragma once

#include "composer/generator.hpp"
#include "theory/development.hpp"

namespace crosstown::composer {

struct Stroke {
  /// Empty for a drum.
  std::optional<theory::Pitch> pitch;
  BeatTicks length;
  /// A factor on the velocity.
  double stress = 1;
  /// In place of the layer's.
  std::optional<double> velocity;
};

/// Turns a stroke into a note, by a Touch.
class NotePlayer {
 public:
  explicit NotePlayer(const LayerContext& context) : context_(context) {}

  score::Note note_for(const Touch& touch, const Stroke& stroke);
  score::NoteId play(const score::Note& note);
  /// It plays nothing if the touch is disabled.
  score::NoteId play(const Touch& touch, const Stroke& stroke);

  /// Ends the notes that are being held, but for those of the phrase with this name.
  void let_go(score::ReleaseReason why, std::optional<std::string_view> but_for = {});
  /// Call it whenever the keys have changed.
  void let_go_if_disabled(const Touch& touch) {
    if (std::exchange(was_enabled_, touch.enabled) && !touch.enabled) let_go(score::ReleaseReason::stopped);
  }

 private:
  struct Held {
    score::NoteId id;
    std::string phrase;
  };

  LayerContext context_;
  bool was_enabled_ = context_.layer.traits().is_enabled;
  std::vector<Held> held_;
  std::optional<theory::Pitch> last_pitch_;
  BeatTicks last_end_;
};

/// One playing of a phrase.
struct Statement {
  /// With a pitch for each note.
  theory::Phrase phrase;
  std::string name;
  Fit fit = Fit::none;
  std::optional<theory::Treatment> treatment;
  std::optional<Trigger> trigger;
  /// For the notes that are fitted.
  theory::PitchRange range;
};

struct Tonality {
  theory::Key key;
  bool has_chords;

  static Tonality of(const Harmony& harmony) { return {harmony.key(), harmony.chord().has_value()}; }
  friend bool operator==(const Tonality&, const Tonality&) = default;
};

/// With degrees made into pitches, and all moved by `transpose`. Degrees are no more than a shape unless
/// there is a progression, so they are then fitted to the scale at least.
Statement statement_of(const NamedPhrase& phrase, const Tonality& tonality, Fit fit,
                       theory::Semitones transpose);

/// The notes of a phrase whose places lie from `from` up to `to`, when its place 0 falls on `origin`.
struct Passage {
  std::span<const theory::PhraseNote> notes;
  BeatTicks origin;
  BeatTicks from;
  BeatTicks to;
};

/// Gives them to the clock with the layer's swing. `play` gets each with its length as swung.
void schedule(const LayerContext& context, const Passage& passage,
              const std::function<void(const theory::PhraseNote&)>& play);

/// Plays the notes of statements, each fitted to the harmony of its own moment.
class PhrasePlayer {
 public:
  explicit PhrasePlayer(const LayerContext& context) : context_(context), player_(context) {}

  void sing(const Statement& statement, const theory::PhraseNote& note, const Touch& touch);
  /// The last pitch that it sang.
  std::optional<theory::Pitch> pitch() const { return last_ ? std::optional(last_->sung) : std::nullopt; }
  NotePlayer& player() { return player_; }

 private:
  struct Sung {
    theory::Pitch written;
    theory::Pitch sung;
    /// From the note before.
    theory::Semitones leap;
    BeatTicks end;
  };

  theory::Pitch fitted(const Statement& statement, const theory::PhraseNote& note) const;

  LayerContext context_;
  NotePlayer player_;
  std::optional<Sung> last_;
};

}  // namespace crosstown::composer
