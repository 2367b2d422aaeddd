// Turns the notes and controllers of one player into voices, as one channel of a sampler does. It knows which
// keys and pedals are down, joins slurs, and lets one zone cut off another. Not for the audio thread.
#pragma once

#include <map>

#include "synth/played_note.hpp"

namespace crosstown::synth {

class Keyboard {
 public:
  /// `gain` is on top of each note's own.
  Keyboard(Stage& stage, std::span<Rack> racks, double gain) : stage_(stage), racks_(racks), gain_(gain) {}

  // Each of these happens at the stage's time.
  void play(const score::Note& note);
  void move(const score::Control& control);
  /// Null if it is another's, or has been forgotten.
  PlayedNote* find(score::NoteId id);
  bool has_voice_of(score::NoteId id, Frames at) const {
    return notes_.contains(id) && notes_.at(id).has_voice_at(at);
  }
  /// The sounds of the notes so far may go at any time.
  void lose_sounds();
  /// Of the sounds that the sampler owns, which have no voices left. False if any note must still be known.
  bool forget_notes_of(const Sampler& sampler, Frames now);

 private:
  struct LastNote {
    int key;
    int velocity;
    Frames onset;
  };

  void forget_notes_that_are_over();
  double value_of(instruments::Controller which, Sound sound) const;
  instruments::Keystroke keystroke_for(const score::Note& note) const;
  bool is_pedal_down(const PlayedNote& played) const;
  PlayedNote& add(score::NoteId id, const score::Note& note, const instruments::Keystroke& stroke,
                  const std::vector<Struck>& struck);
  /// Fades the notes that it follows. Returns when the slur began, unless there are none.
  std::optional<Frames> join(PlayedNote& played);
  void take_over_key(const PlayedNote& played);
  void choke_for(const PlayedNote& played);
  /// Cuts off the oldest of the zones that `counts` takes until `most` are left, but for those it `spares`.
  void cut_down_to(const PlayedNote& played, std::size_t most, const auto& counts, const auto& spares);
  void start_zones_of(const score::Control& control, std::optional<double> before);

  Stage& stage_;
  std::span<Rack> racks_;
  double gain_;
  /// Oldest first. Sounds that a controller has started have ids below -1.
  std::map<score::NoteId, PlayedNote> notes_;
  std::size_t forget_at_size_ = 0;
  /// When each note that was forgotten early will be over. It counts until then, so that the others are
  /// forgotten at the same times however far behind the audio is.
  std::vector<Frames> forgotten_early_;
  score::NoteId last_without_note_{-1};
  std::map<instruments::Controller, double> controllers_;
  bool is_expressive_ = false;
  std::optional<LastNote> last_note_;
  std::optional<int> key_switch_;
};

}  // namespace crosstown::synth
