// Plays phrases: their notes, their hairpins and their controllers.
#pragma once

#include <map>

#include "composer/note_player.hpp"
#include "composer/statement.hpp"

namespace crosstown::composer {

/// Plays the notes of statements, each fitted to the harmony of its own moment.
class PhrasePlayer {
 public:
  /// Gives the keys to play with at that moment, or nothing if the passage has been given up.
  using Keys = std::function<std::optional<Touch>(std::int64_t ticket)>;

  PhrasePlayer(const LayerContext& context, Keys keys)
      : context_(context), keys_(std::move(keys)), player_(context) {}

  /// Gives it to the clock, with the layer's swing.
  void schedule(const Passage& passage);
  /// Puts back the controllers that any statement but this one has left moved, since it was cut short.
  void rest_controllers(const SharedStatement& but_for = {});
  /// The last pitch that it sang.
  std::optional<theory::Pitch> pitch() const { return last_ ? std::optional(last_->sung) : std::nullopt; }
  NotePlayer& player() { return player_; }
  void keep(State& state) {
    state("player last movers pedal_moved_at", player_, last_, movers_, pedal_moved_at_);
  }

 private:
  struct Sung {
    theory::Pitch written;
    theory::Pitch sung;
    /// From the note before.
    theory::Semitones leap;
    BeatTicks end;

    void keep(State& state) { state("written sung leap end", written, sung, leap, end); }
  };

  /// A hairpin through a note, in the places of its phrase.
  struct Swell {
    std::shared_ptr<const theory::Dynamics> dynamics;
    BeatTicks place;
    BeatTicks end;
    /// The dynamic that the note was struck at.
    double struck;

    void keep(State& state) { state("dynamics place end struck", dynamics, place, end, struck); }
  };

  /// When a tick of the passage is played.
  BeatTicks swung(const Passage& passage, BeatTicks tick) const;
  void sing(const Statement& statement, const theory::PhraseNote& note, const Touch& touch);
  void follow(score::NoteId id, Swell swell);
  void move(const SharedStatement& statement, const theory::PhraseControl& control, std::int64_t ticket);
  void press(const theory::PhraseControl& pedal, BeatTicks lifted_at);
  theory::PitchSet tones_for(const Statement& statement, const theory::PhraseNote& note) const;
  theory::Pitch fitted(const Statement& statement, const theory::PhraseNote& note) const;

  LayerContext context_;
  Keys keys_;
  NotePlayer player_;
  std::optional<Sung> last_;
  /// Which statement has last moved each controller.
  std::map<theory::Controller, SharedStatement> movers_;
  std::optional<BeatTicks> pedal_moved_at_;
  Action<SharedStatement, theory::PhraseNote, std::int64_t> sing_{
      context_.clock, "sing",
      [this](const SharedStatement& statement, const theory::PhraseNote& note, std::int64_t ticket) {
        if (const std::optional<Touch> touch = keys_(ticket)) sing(*statement, note, *touch);
      }};
  Action<SharedStatement, theory::PhraseControl, std::int64_t> move_{context_.clock, "move", this,
                                                                     &PhrasePlayer::move};
  Action<theory::PhraseControl, BeatTicks> press_{context_.clock, "press", this, &PhrasePlayer::press};
  Action<score::NoteId, Swell> follow_{context_.clock, "swell", this, &PhrasePlayer::follow};
};

}  // namespace crosstown::composer
